obj Shipment {
    has kilos: int;

    def billable -> int;
    def quote(zone: str) -> int;
}

obj Carton(Shipment) {
    has sides: tuple[int, int, int];

    def volume -> int;
    override def billable -> int;
}

impl Shipment.billable -> int {
    return self.kilos;
}

"""Return the price for the zone: "local" is a flat 5, "inland" is 6 plus 2 per billable kilo, and any other zone is 9 per billable kilo but at least 30."""
impl Shipment.quote(zone: str) -> int {
    match zone {
        case "local":
            return 5;
        case "inland":
            return 6 + 2 * self.billable();
        case _:
            return max(30, 9 * self.billable());
    }
}

"""Return the product of the three sides."""
impl Carton.volume -> int {
    (length, width, depth) = self.sides;
    return length * width * depth;
}

"""Divide the carton's volume by 5000, rounding down, and return that or its kilos, whichever is greater."""
impl Carton.billable -> int {
    return max(self.volume() // 5000, self.kilos);
}

with entry {
    pillows = Carton(kilos=2, sides=(50, 40, 20));
    print(pillows.volume(), pillows.billable(), pillows.quote("inland"));
    # >>>HIDDEN
    books = Carton(kilos=11, sides=(30, 21, 17));
    tube = Carton(kilos=1, sides=(149, 10, 10));
    print(books.volume(), books.billable(), tube.volume(), tube.billable());
    for item in [books, tube, Shipment(kilos=4)] {
        print([item.quote(z) for z in ["local", "inland", "overseas"]]);
    }
    # <<<HIDDEN
}
