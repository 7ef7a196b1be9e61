node Fixture {
    has scored: int;
    has conceded: int;
}

walker Pundit {
    """Report "win" if more was scored than conceded in this fixture, else "no win"; then visit the next fixtures."""
    can judge with Fixture entry {
        report "win" if here.scored > here.conceded else "no win";
        visit [-->];
    }
}

walker Board {
    """Report this fixture as "SCORED-CONCEDED"."""
    can show with Fixture entry {
        report f"{here.scored}-{here.conceded}";
    }

    """Report a dictionary whose only key, "diff", holds the goals scored minus those conceded."""
    can margin with Fixture entry {
        report {"diff": here.scored - here.conceded};
    }
}

"""Count the "win" reports of a Pundit spawned on the opener."""
def wins(opener: Fixture) -> int {
    return (opener spawn Pundit()).reports.count("win");
}

with entry {
    derby = Fixture(scored=3, conceded=1);
    derby spawn Board();
    print(wins(derby));
    # >>>HIDDEN
    away = Fixture(scored=0, conceded=4);
    tie = Fixture(scored=2, conceded=2);
    derby ++> away ++> tie ++> Fixture(scored=1, conceded=0);
    print(wins(derby), wins(away));
    print((away spawn Board()).reports, (tie spawn Board()).reports);
    # <<<HIDDEN
}
