obj Drawer {
    has packets: dict[str, int] = {};

    def stock(crop: str, n: int);
    def sow(crop: str) -> int;
    def crops -> list[str];
    def fullest -> str;
}

"""Add n to the packets of the crop, which may not be in the drawer yet."""
impl Drawer.stock(crop: str, n: int) {
    self.packets[crop] = self.packets.get(crop, 0) + n;
}

"""Remove the crop from the packets and return its count, or 0 if it was not there."""
impl Drawer.sow(crop: str) -> int {
    return self.packets.pop(crop, 0);
}

"""Return the names of the crops in alphabetical order."""
impl Drawer.crops -> list[str] {
    return sorted(self.packets);
}

"""Return the crop with the most packets."""
impl Drawer.fullest -> str {
    return max(self.packets, key=self.packets.get);
}

with entry {
    d = Drawer({"pea": 2});
    d.stock("kale", 5);
    print(d.crops(), d.fullest(), d.sow("pea"));
    # >>>HIDDEN
    d.stock("leek", 4);
    d.stock("bean", 1);
    d.stock("leek", 3);
    print(d.crops(), d.fullest(), d.packets);
    print(d.sow("leek"), d.sow("okra"), d.crops(), d.fullest());
    # <<<HIDDEN
}
