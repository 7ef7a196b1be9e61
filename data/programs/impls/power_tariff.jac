obj Tariff {
    has standing: int;
    has bands: list[tuple[int, int]];
    has top_rate: int;

    def energy_cost(kwh: int) -> int;
    def bill(kwh: int, days: int) -> int;
    static def pounds(pence: int) -> str;
}

"""Return the cost of the kwh. Each band is a size and a rate: the bands are used up in order, each charging its rate for at most its size in kwh. Whatever is left after the last band is charged at the top rate."""
impl Tariff.energy_cost(kwh: int) -> int {
    pence = 0;
    for (size, rate) in self.bands {
        portion = min(kwh, size);
        pence += portion * rate;
        kwh -= portion;
    }
    return pence + kwh * self.top_rate;
}

"""Return the energy cost of the kwh plus the standing charge for each of the days."""
impl Tariff.bill(kwh: int, days: int) -> int {
    return self.energy_cost(kwh) + days * self.standing;
}

"""Return the pence, which are not negative, as pounds with two decimals after "GBP ", so that 1205 gives "GBP 12.05"."""
impl Tariff.pounds(pence: int) -> str {
    return f"GBP {pence // 100}.{pence % 100:02d}";
}

with entry {
    home = Tariff(standing=40, bands=[(100, 20)], top_rate=30);
    print(Tariff.pounds(home.bill(150, 30)));
    # >>>HIDDEN
    farm = Tariff(standing=7, bands=[(10, 3), (50, 11)], top_rate=19);
    print([farm.energy_cost(k) for k in [0, 4, 10, 35, 61]]);
    print(farm.bill(12, 3), Tariff(standing=2, bands=[], top_rate=5).bill(9, 1));
    print(Tariff.pounds(7), Tariff.pounds(123456), Tariff.pounds(100));
    # <<<HIDDEN
}
