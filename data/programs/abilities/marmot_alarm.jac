walker Passerby {
    has name: str;

    can roam with Burrow entry {
        visit [-->];
    }
}

walker Hiker(Passerby) {
    has snacks: int = 1;
}

walker Eagle(Passerby) {}

node Burrow {
    has pups: int;
    has alarms: int = 0;

    """Whoever arrives, add one to this burrow's alarms."""
    can startle with entry {
        self.alarms += 1;
    }

    """Print "NAME overhead, N pups hide" with the eagle's name and this burrow's number of pups."""
    can whistle with Eagle entry {
        print(f"{visitor.name} overhead, {self.pups} pups hide");
    }

    """If the hiker has at least one snack for each pup, take that many snacks from the hiker. Otherwise take none and print "NAME is ignored" with the hiker's name."""
    can beg with Hiker entry {
        if visitor.snacks < self.pups {
            print(visitor.name, "is ignored");
        } else {
            visitor.snacks -= self.pups;
        }
    }
}

with entry {
    den = Burrow(pups=3);
    den spawn Eagle(name="Aquila");
    print((den spawn Hiker(name="Heidi", snacks=5)).snacks, den.alarms);
    # >>>HIDDEN
    upper = Burrow(pups=2, alarms=10);
    den ++> upper ++> Burrow(pups=0);
    for (who, snacks) in [("Peter", 5), ("Clara", 2), ("Uli", 4)] {
        print((den spawn Hiker(name=who, snacks=snacks)).snacks);
    }
    upper spawn Eagle(name="Goldie");
    upper spawn Passerby(name="cow");
    print(den.alarms, upper.alarms);
    # <<<HIDDEN
}
