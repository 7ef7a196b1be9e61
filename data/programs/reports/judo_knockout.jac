node Round {
    has number: int;
}

node Judoka {
    has name: str;
    has skill: int;
}

"""Return the judoka with the greater skill; on equal skill, the one whose name comes first alphabetically; if the names are the same too, white."""
def bout(blue: Judoka, white: Judoka) -> Judoka {
    return blue if (-blue.skill, blue.name) < (-white.skill, white.name) else white;
}

walker Referee {
    """The field is the judokas this round points to, in order. With nobody in it report "no entries", and with just one report "gold: NAME"; the walk ends there. Otherwise connect this round to a new round, numbered one higher; a judoka is attached to a round by a plain edge from the round. If the field is odd, its first judoka gets a bye: report "RN NAME bye", N being this round's number, and attach that judoka to the new round. The others are paired first against last, second against second last and so on; each bout is decided by the bout function, reported as "RN WINNER beats LOSER", costs the winner half the loser's skill rounded down, and the winner is attached to the new round. Then visit the new round."""
    can run_round with Round entry {
        field = [-->[?:Judoka]];
        if not field {
            report "no entries";
            disengage;
        }
        if len(field) == 1 {
            report f"gold: {field[0].name}";
            disengage;
        }
        following = Round(number=here.number + 1);
        here ++> following;
        if len(field) % 2 == 1 {
            rested = field.pop(0);
            report f"R{here.number} {rested.name} bye";
            following ++> rested;
        }
        while field {
            (blue, white) = (field.pop(0), field.pop());
            winner = bout(blue, white);
            loser = white if winner is blue else blue;
            report f"R{here.number} {winner.name} beats {loser.name}";
            winner.skill -= loser.skill // 2;
            following ++> winner;
        }
        visit following;
    }
}

"""Create round number 1, connect it by plain outgoing edges to a new judoka for each name and skill in the dictionary's order, and return the round."""
def weigh_in(skills: dict[str, int]) -> Round {
    opening = Round(number=1);
    opening ++> [Judoka(name=who, skill=skills[who]) for who in skills];
    return opening;
}

with entry {
    weigh_in({"Ono": 9, "Riner": 12, "Tani": 7}) spawn Referee();
    # >>>HIDDEN
    draw = weigh_in({"Gil": 4, "Fay": 20, "Eli": 11, "Dov": 15, "Cal": 15, "Bea": 14, "Ari": 9});
    print(len((draw spawn Referee()).reports));
    print([(j.name, j.skill) for j in [draw-->[?:Judoka]]]);
    print([r.number for r in [draw-->[?:Round]]]);
    weigh_in({}) spawn Referee();
    weigh_in({"Lone": 1}) spawn Referee();
    weigh_in({"Abe": 5, "Zed": 5}) spawn Referee();
    twin = Judoka(name="Kim", skill=3);
    print(bout(twin, Judoka(name="Kim", skill=3)) is twin);
    # <<<HIDDEN
}
