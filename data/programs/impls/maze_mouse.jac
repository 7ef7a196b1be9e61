node Cell {
    has tag: str;
    has cheese: bool = False;

    def exits -> int;
}

walker Mouse {
    has trail: str = "";

    can step with Cell entry;
    can sniff with Cell entry;
    def steps -> int;
}

"""Return how many cells this one points to."""
impl Cell.exits -> int {
    return len([self -->]);
}

"""Add this cell's tag to the end of the trail and queue the cells it points to."""
impl Mouse.step with Cell entry {
    self.trail += here.tag;
    visit [-->];
}

"""If this cell has cheese, print "found in TAG" with its tag and stop the walk."""
impl Mouse.sniff with Cell entry {
    if here.cheese {
        print("found in", here.tag);
        disengage;
    }
}

"""Return one less than the length of the trail."""
impl Mouse.steps -> int {
    return len(self.trail) - 1;
}

with entry {
    a = Cell("a");
    a ++> Cell("b", True);
    print((a spawn Mouse()).steps(), a.exits());
    # >>>HIDDEN
    x = Cell("x");
    x ++> [Cell("y"), Cell("z", True), a];
    m = x spawn Mouse();
    print(m.trail, m.steps(), x.exits(), a.exits());
    print((Cell("q") spawn Mouse()).steps(), Cell("q").exits());
    # <<<HIDDEN
}
