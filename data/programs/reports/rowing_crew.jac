node Seat {
    has rower: str;
    has kilos: int;
}

walker Cox {
    has crew: list[str] = [];

    """Go from the root to its seats that hold less than 80 kilos."""
    can launch with Root entry {
        visit [-->[?:Seat, kilos < 80]];
    }

    """Add this seat's rower to the end of the crew, and stop walking as soon as the crew has two members."""
    can enlist with Seat entry {
        self.crew.append(here.rower);
        if len(self.crew) == 2 {
            disengage;
        }
    }
}

walker Scales {
    """Report "ROWER: N kg" with this seat's rower and kilos."""
    can step_on with Seat entry {
        report f"{here.rower}: {here.kilos} kg";
    }

    """Report the combined kilos of all the seats under the root."""
    can whole_boat with Root entry {
        report sum([s.kilos for s in [-->]]);
    }
}

with entry {
    root ++> Seat(rower="Eva", kilos=68);
    print((root spawn Cox()).crew);
    root spawn Scales();
    # >>>HIDDEN
    root ++> [Seat(rower="Max", kilos=80), Seat(rower="Jo", kilos=79), Seat(rower="Al", kilos=60)];
    print((root spawn Cox()).crew, (root spawn Cox(crew=["Pat"])).crew);
    print((root spawn Scales()).reports);
    for seat in [root-->] {
        print((seat spawn Scales()).reports);
    }
    # <<<HIDDEN
}
