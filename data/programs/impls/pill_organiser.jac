obj Tray {
    has pills: list[str];

    def add(pill: str, times: int);
    def take -> str | None;
    def doses(pill: str) -> int;
    def initials -> str;
}

"""Put the pill at the end of the pills the given number of times."""
impl Tray.add(pill: str, times: int) {
    self.pills.extend([pill] * times);
}

"""Remove and return the first pill, or return None if the tray is empty."""
impl Tray.take -> str | None {
    if not self.pills {
        return None;
    }
    return self.pills.pop(0);
}

"""Return how often the pill occurs in the tray."""
impl Tray.doses(pill: str) -> int {
    return self.pills.count(pill);
}

"""Return the first letters of all the pills, in order, as one string."""
impl Tray.initials -> str {
    return "".join([p[0] for p in self.pills]);
}

with entry {
    tray = Tray(["iron"]);
    tray.add("zinc", 2);
    print(tray.initials(), tray.doses("zinc"), tray.take());
    # >>>HIDDEN
    tray.add("statin", 3);
    tray.add("aspirin", 0);
    print(tray.pills, tray.doses("statin"), tray.doses("iron"));
    print(tray.take(), tray.initials(), Tray([]).take());
    # <<<HIDDEN
}
