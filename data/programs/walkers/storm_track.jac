node Town {
    has name: str;
    has coastal: bool = False;
    has damage: int = 0;
}

edge Downwind {}

walker Cyclone {
    has knots: int;

    """Return "hurricane" at 64 knots or more, "storm" from 34 to 63 knots, and "depression" below that."""
    def category -> str {
        if self.knots >= 64 {
            return "hurricane";
        }
        return "storm" if self.knots >= 34 else "depression";
    }

    """Print "CATEGORY over TOWN" with the cyclone's category and the town's name, and add the current knots to the town's damage. Then the cyclone loses 5 knots if the town is coastal and 20 otherwise. It follows Downwind edges only, and only if it still has more than 15 knots."""
    can landfall with Town entry {
        print(f"{self.category()} over {here.name}");
        here.damage += self.knots;
        self.knots -= 5 if here.coastal else 20;
        if self.knots > 15 {
            visit [->:Downwind:->];
        }
    }
}

"""Connect the source town to the target town with a Downwind edge and return the target."""
def blows_to(source: Town, target: Town) -> Town {
    source +>:Downwind:+> target;
    return target;
}

with entry {
    port = Town(name="Beira", coastal=True);
    inland = blows_to(port, Town(name="Dondo"));
    port spawn Cyclone(knots=66);
    print(inland.damage);
    # >>>HIDDEN
    hills = blows_to(inland, Town(name="Chimoio"));
    last = blows_to(hills, Town(name="Mutare"));
    port ++> Town(name="Sofala");
    for speed in [64, 41, 40, 39, 68, 38] {
        print((port spawn Cyclone(knots=speed)).knots);
    }
    print(port.damage, inland.damage, hills.damage, last.damage);
    # <<<HIDDEN
}
