node Reefer {
    has low: int;
    has high: int;

    """Return the pallets this reefer points to whose temperature lies between its low and its high, both included, in connection order."""
    def in_range -> list[Pallet] {
        return [self -->[?:Pallet, temp >= self.low, temp <= self.high]];
    }

    """Give the status "spoiled" to the pallets this reefer points to that are warmer than its high, and "frosted" to those colder than its low."""
    def grade {
        cargo = [self -->[?:Pallet]];
        cargo[?temp > self.high](=status="spoiled");
        cargo[?temp < self.low](=status="frosted");
    }

    """Disconnect from this reefer every pallet whose status is not "ok", and return their goods in connection order."""
    def unload_rejects -> list[str] {
        rejects = [self -->[?:Pallet, status != "ok"]];
        self del --> rejects;
        return [pallet.goods for pallet in rejects];
    }
}

node Pallet {
    has goods: str;
    has temp: int;
    has status: str = "ok";
}

with entry {
    van = Reefer(low=2, high=6);
    van ++> [Pallet(goods="milk", temp=4), Pallet(goods="fish", temp=9)];
    print([p.goods for p in van.in_range()]);
    van.grade();
    print(van.unload_rejects());
    # >>>HIDDEN
    truck = Reefer(low=-20, high=-15);
    load = [Pallet(goods=f"ice{-t}", temp=t) for t in [-14, -15, -18, -20, -21]];
    truck ++> load;
    truck ++> van;
    print([p.goods for p in truck.in_range()], truck.unload_rejects());
    truck.grade();
    print([p.status for p in load]);
    print(truck.unload_rejects(), len([truck -->]), len([van -->]));
    # <<<HIDDEN
}
