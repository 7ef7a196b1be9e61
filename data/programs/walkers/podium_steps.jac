node Skater {
    has name: str;
    has place: int = 0;
}

walker Ceremony {
    has given: int = 0;

    """Visit the root's outgoing neighbours in reverse order."""
    can summon with Root entry {
        visit [-->][::-1];
    }

    """Increase given by one and store the new value as this skater's place."""
    can award with Skater entry {
        self.given += 1;
        here.place = self.given;
    }

    """Print "PLACE. NAME" for this skater."""
    can cheer with Skater entry {
        print(f"{here.place}. {here.name}");
    }
}

"""Connect the root to one new skater per name, in order, then spawn a Ceremony on the root."""
def hold_final(names: list[str]) {
    for name in names {
        root ++> Skater(name=name);
    }
    root spawn Ceremony();
}

with entry {
    hold_final(["Yuna", "Mao"]);
    print(len([root-->]));
    # >>>HIDDEN
    hold_final(["Kim", "Alba", "Tess"]);
    print((root spawn Ceremony(given=10)).given);
    print([s.place for s in [root-->]]);
    # <<<HIDDEN
}
