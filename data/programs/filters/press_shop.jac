node Hall {
    has name: str;
}

node Machine {
    has tag: str;
    has hours: int;
}

node Press(Machine) {}

node Lathe(Machine) {}

"""Return the machines in the hall that are due for service: first its presses with more than 500 hours, then its lathes with more than 2000 hours, each in connection order."""
def due(hall: Hall) -> list[Machine] {
    presses = [hall -->[?:Press, hours > 500]];
    return presses + [hall -->[?:Lathe, hours > 2000]];
}

walker Fitter {
    has kits: int;

    """Visit the machines that are due in this hall, as the helper function lists them, and after them the halls this one points to."""
    can make_round with Hall entry {
        visit due(here);
        visit [here -->[?:Hall]];
    }

    """Service this machine: print "serviced", a space and its tag, reset its hours to 0 and use up one kit. If that was the last kit, print "out of kits" and end the whole walk."""
    can service with Machine entry {
        print("serviced", here.tag);
        here.hours = 0;
        self.kits -= 1;
        if not self.kits {
            print("out of kits");
            disengage;
        }
    }
}

with entry {
    front = Hall(name="front");
    front ++> [Lathe(tag="L1", hours=900), Press(tag="P1", hours=900)];
    print(len(due(front)));
    front spawn Fitter(kits=4);
    # >>>HIDDEN
    back = Hall(name="back");
    front ++> back;
    front ++> [Lathe(tag="L2", hours=2001), Press(tag="P2", hours=500), Machine(tag="M", hours=9000), Press(tag="P3", hours=501)];
    back ++> [Lathe(tag="L3", hours=2000), Press(tag="P4", hours=777), Lathe(tag="L4", hours=5000)];
    print([m.tag for m in due(front)], [m.tag for m in due(back)]);
    print((front spawn Fitter(kits=3)).kits, [m.hours for m in [back -->]]);
    print((front spawn Fitter(kits=9)).kits);
    # <<<HIDDEN
}
