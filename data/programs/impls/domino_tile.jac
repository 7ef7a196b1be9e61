obj Domino {
    has left: int;
    has right: int;

    def pips -> int;
    def flipped -> Domino;
    def fits(end: int) -> bool;
    def __str__ -> str;
}

"""Return the total of both halves."""
impl Domino.pips -> int {
    return self.left + self.right;
}

"""Return a new domino with the two halves exchanged."""
impl Domino.flipped -> Domino {
    return Domino(left=self.right, right=self.left);
}

"""Return whether either half equals the given end."""
impl Domino.fits(end: int) -> bool {
    return end in (self.left, self.right);
}

"""Return "[L|R]" with the left and the right half."""
impl Domino.__str__ -> str {
    return f"[{self.left}|{self.right}]";
}

with entry {
    tile = Domino(2, 5);
    print(tile.flipped(), tile.pips(), tile.fits(5));
    # >>>HIDDEN
    for d in [Domino(6, 0), Domino(3, 3), Domino(1, 6)] {
        print(d.flipped(), d, d.pips(), d.fits(6), d.fits(3));
    }
    # <<<HIDDEN
}
