node Vine {
    has row: int;
    has mildew: bool = False;
}

walker Sprayer {
    has rows: list[int] = [];

    can enter with Root entry;
    can spray with Vine entry;
    can tell with Root exit;
}

def plant(row: int, sick: bool);

"""Visit only those vines on the root that have mildew."""
impl Sprayer.enter with Root entry {
    visit [-->[?:Vine, mildew == True]];
}

"""Rid this vine of mildew and append its row to the rows."""
impl Sprayer.spray with Vine entry {
    here.mildew = False;
    self.rows.append(here.row);
}

"""Report the rows, sorted from the highest to the lowest, as one list."""
impl Sprayer.tell with Root exit {
    report sorted(self.rows, reverse=True);
}

"""Attach a new vine in the given row to the root; it has mildew if it is sick."""
impl plant(row: int, sick: bool) {
    root ++> Vine(row=row, mildew=sick);
}

with entry {
    plant(3, True);
    root spawn Sprayer();
    # >>>HIDDEN
    plant(5, True);
    plant(8, False);
    plant(9, True);
    plant(2, True);
    s = root spawn Sprayer();
    print(s.rows, s.reports, [(v.row, v.mildew) for v in [root -->]]);
    # <<<HIDDEN
}
