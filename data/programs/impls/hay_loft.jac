obj Loft {
    has size: int;
    has bales: int by postinit;

    def postinit;
    def fodder(cows: int) -> bool;
    def percent -> int;
    def gaps -> int;
}

"""Start the loft full, with as many bales as its size."""
impl Loft.postinit {
    self.bales = self.size;
}

"""If there are more cows than bales, change nothing and return False. Otherwise remove one bale per cow and return True."""
impl Loft.fodder(cows: int) -> bool {
    if cows > self.bales {
        return False;
    }
    self.bales -= cows;
    return True;
}

"""Return the bales as a percentage of the size, rounded down."""
impl Loft.percent -> int {
    return 100 * self.bales // self.size;
}

"""Return how many bales it would take to bring the loft back up to its size."""
impl Loft.gaps -> int {
    return self.size - self.bales;
}

with entry {
    loft = Loft(size=80);
    print(loft.fodder(20), loft.gaps(), loft.percent());
    # >>>HIDDEN
    loft = Loft(size=170);
    for n in [0, 128, 43, 7, 35, 1] {
        print(loft.fodder(n), loft.bales, loft.gaps(), loft.percent());
    }
    # <<<HIDDEN
}
