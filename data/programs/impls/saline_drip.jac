obj Drip {
    has ml: int;
    has rate: int;

    def run(hours: int);
    def hours_left -> float;
    def is_low -> bool;
    def label -> str;
}

"""Drain the rate in ml for each of the hours, stopping at 0 ml."""
impl Drip.run(hours: int) {
    self.ml = max(0, self.ml - hours * self.rate);
}

"""Return the ml divided by the rate, rounded to one decimal place."""
impl Drip.hours_left -> float {
    return round(self.ml / self.rate, 1);
}

"""Return whether fewer than 100 ml remain."""
impl Drip.is_low -> bool {
    return self.ml < 100;
}

"""Return "M ml at R/h" with the ml and the rate."""
impl Drip.label -> str {
    return f"{self.ml} ml at {self.rate}/h";
}

with entry {
    bag = Drip(ml=500, rate=80);
    bag.run(2);
    print(bag.label(), bag.hours_left(), bag.is_low());
    # >>>HIDDEN
    for (ml, h) in [(190, 3), (129, 1), (50, 4), (1000, 0)] {
        bag = Drip(ml=ml, rate=30);
        bag.run(h);
        print(bag.label(), bag.hours_left(), bag.is_low());
    }
    # <<<HIDDEN
}
