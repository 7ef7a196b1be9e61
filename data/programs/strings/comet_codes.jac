obj Comet {
    has code: str;
    has finder: str;

    """Tell whether the code begins with "P/"."""
    def periodic -> bool {
        return self.code.startswith("P/");
    }

    """Return as a number the four characters of the code that follow its first two."""
    def year -> int {
        return int(self.code[2:6]);
    }

    """Return the code, a space and the finder in title case within round brackets."""
    def label -> str {
        return f"{self.code} ({self.finder.title()})";
    }

    """Add a hyphen and the name to the finder, or just set the finder to the name if it is empty."""
    def credit(name: str) {
        if self.finder {
            self.finder += "-" + name;
        } else {
            self.finder = name;
        }
    }
}

with entry {
    c = Comet(code="C/1995 O1", finder="hale");
    c.credit("bopp");
    print(c.periodic(), c.year(), c.label());
    # >>>HIDDEN
    for k in [Comet(code="P/2010 A2", finder=""), Comet(code="D/1884 P/1", finder="DE VICO"), Comet(code="PX2003Q4", finder="ito")] {
        k.credit("swift");
        print(k.periodic(), k.year(), k.label(), k.finder);
    }
    # <<<HIDDEN
}
