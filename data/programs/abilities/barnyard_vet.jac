node Barn {}

node Cow {
    has name: str;
    has kilos: int;
}

node Goat {
    has name: str;
    has kilos: int;
}

node Hen {
    has name: str;
}

walker Vet {
    has wormer: int = 0;
    has seen: list[str] = [];

    """Visit the barn's hens first, then its goats, then its cows."""
    can make_rounds with Barn entry {
        for kind in [Hen, Goat, Cow] {
            visit [animal for animal in [-->] if isinstance(animal, kind)];
        }
    }

    """Append the animal's name, in capital letters, to the seen list."""
    can check_off with Cow | Goat | Hen entry {
        self.seen.append(here.name.upper());
    }

    """Add this animal's dose to the wormer total: one unit per full 25 kilos for a cow, and one unit per full 10 kilos for a goat."""
    can drench with Cow | Goat entry {
        step = 25 if isinstance(here, Cow) else 10;
        self.wormer += here.kilos // step;
    }
}

with entry {
    barn = Barn();
    barn ++> [Cow(name="Bess", kilos=510), Hen(name="Dot")];
    vet = barn spawn Vet();
    print(vet.seen, vet.wormer);
    # >>>HIDDEN
    byre = Barn();
    byre ++> [Goat(name="Gruff", kilos=70), Cow(name="Moo", kilos=649), Hen(name="Peck"), Goat(name="Kid", kilos=9), Hen(name="Ida"), barn];
    vet = byre spawn Vet();
    print(vet.seen, vet.wormer);
    print((Goat(name="Nan", kilos=59) spawn Vet(wormer=3)).wormer, (Barn() spawn Vet()).seen);
    # <<<HIDDEN
}
