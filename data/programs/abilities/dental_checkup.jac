node Tooth {
    has plaque: int;
    has decayed: bool = False;
}

walker Nurse {
    """Remove 3 plaque from this tooth, without going below 0."""
    can scale with Tooth entry {
        here.plaque = max(here.plaque - 3, 0);
    }

    """Print "clean" if this tooth has no plaque, and "stained" otherwise."""
    can inspect with Tooth exit {
        print("stained" if here.plaque else "clean");
    }
}

walker Dentist(Nurse) {
    has fillings: int = 0;

    """If this tooth is decayed, make it sound again and count one more filling."""
    can drill with Tooth entry {
        if here.decayed {
            here.decayed = False;
            self.fillings += 1;
        }
    }

    """Return the fee: 40, plus 85 for each filling."""
    def fee -> int {
        return 40 + 85 * self.fillings;
    }
}

with entry {
    molar = Tooth(plaque=5, decayed=True);
    print((molar spawn Dentist()).fee(), molar.plaque);
    # >>>HIDDEN
    print((molar spawn Dentist()).fee(), molar.plaque, molar.decayed);
    for p in [3, 4, 12] {
        t = Tooth(plaque=p, decayed=True);
        t spawn Nurse();
        print(t.plaque, (t spawn Dentist(fillings=p)).fee(), t.decayed);
    }
    # <<<HIDDEN
}
