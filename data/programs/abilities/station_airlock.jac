node Module {
    has name: str;

    """Append this module's name to the visiting astronaut's log, then send the astronaut on to the nodes this module points to."""
    can float_through with Astronaut entry {
        visitor.log.append(self.name);
        visit [-->];
    }
}

node Airlock {
    has cycles: int = 0;

    """An astronaut who is not suited is turned back: print "NAME has no suit" and end the whole walk. For a suited one, count one more cycle of this airlock and send the astronaut on along its outgoing edges."""
    can depressurise with Astronaut entry {
        if not visitor.suited {
            print(f"{visitor.name} has no suit");
            disengage;
        }
        self.cycles += 1;
        visit [-->];
    }
}

node Locker(Module) {
    has suits: int;

    """If this locker has a suit and the astronaut is not suited yet, take one suit out and mark the astronaut as suited."""
    can issue_suit with Astronaut entry {
        if self.suits > 0 and not visitor.suited {
            self.suits -= 1;
            visitor.suited = True;
        }
    }
}

walker Astronaut {
    has name: str;
    has suited: bool = False;
    has log: list[str] = [];
}

with entry {
    quest = Locker(name="Quest", suits=1);
    hatch = Airlock();
    quest ++> hatch ++> Module(name="truss");
    print((quest spawn Astronaut(name="Sunita")).log);
    print((quest spawn Astronaut(name="Luca")).log);
    # >>>HIDDEN
    zarya = Module(name="Zarya");
    poisk = Locker(name="Poisk", suits=2);
    zarya ++> poisk ++> [hatch, Module(name="Nauka")];
    for (who, ready) in [("Oleg", True), ("Anna", False), ("Yuri", False), ("Max", False)] {
        print((zarya spawn Astronaut(name=who, suited=ready)).log, poisk.suits, hatch.cycles);
    }
    # <<<HIDDEN
}
