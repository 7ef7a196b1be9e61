node Deck {
    has height: int;
}

walker Rigger {
    has goal: int;

    """If this deck is lower than the goal, connect it to a new deck 2 higher and visit that one."""
    can erect with Deck entry {
        if here.height < self.goal {
            visit here ++> Deck(height=here.height + 2);
        }
    }
}

walker Climber {
    """Climb on to the decks this one points to, or print "top" if there is none."""
    can ascend with Deck entry {
        visit [-->] else {
            print("top");
        }
    }

    """On the way back down, print this deck's height followed directly by "m"."""
    can descend with Deck exit {
        print(f"{here.height}m");
    }
}

"""On the base, spawn a Rigger with the goal and afterwards a Climber."""
def raise_to(base: Deck, goal: int) {
    base spawn Rigger(goal=goal);
    base spawn Climber();
}

with entry {
    ground = Deck(height=0);
    raise_to(ground, 2);
    # >>>HIDDEN
    raise_to(Deck(height=3), 8);
    raise_to(Deck(height=6), 6);
    raise_to(Deck(height=9), 4);
    # <<<HIDDEN
}
