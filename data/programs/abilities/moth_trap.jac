walker Moth {
    has kind: str;
    has span: int;

    """Print "KIND flies off" with this moth's kind in title case."""
    can leave with Lamp exit {
        print(self.kind.title(), "flies off");
    }
}

node Lamp {
    has haul: dict[str, int] = {};
    has best: int = 0;

    """Count one more in the haul under the visiting moth's kind, which may be new."""
    can tally with Moth entry {
        self.haul[visitor.kind] = self.haul.get(visitor.kind, 0) + 1;
    }

    """If the visiting moth's span beats the best so far, store it as the best and print "record"."""
    can size with Moth entry {
        if visitor.span > self.best {
            self.best = visitor.span;
            print("record");
        }
    }

    """Return how many moths the haul holds in all."""
    def total -> int {
        return sum(self.haul.values());
    }
}

with entry {
    lamp = Lamp();
    lamp spawn Moth("puss", 45);
    print(lamp.haul, lamp.total());
    # >>>HIDDEN
    for m in [Moth("puss", 45), Moth("lime hawk", 46), Moth("puss", 30)] {
        lamp spawn m;
    }
    print(lamp.haul, lamp.best, lamp.total(), Lamp().total());
    # <<<HIDDEN
}
