node Garage {}

node Diesel {
    has plate: str;
}

node Electric {
    has plate: str;
    has charge: int;
}

"""Return the number of Diesel buses that the garage points to."""
def diesel_count(garage: Garage) -> int {
    return len([garage -->[?:Diesel]]);
}

"""Return the plates of the garage's Electric buses with a charge of at least 80, in connection order."""
def roadworthy(garage: Garage) -> list[str] {
    return [bus.plate for bus in [garage -->[?:Electric, charge >= 80]]];
}

"""Set the charge to 100 on each of the garage's Electric buses whose charge is below 30."""
def plug_in(garage: Garage) {
    [garage -->[?:Electric, charge < 30]](=charge=100);
}

with entry {
    west = Garage();
    west ++> [Diesel(plate="D1"), Electric(plate="E1", charge=95), Electric(plate="E2", charge=10)];
    print(diesel_count(west), roadworthy(west));
    plug_in(west);
    print(roadworthy(west));
    # >>>HIDDEN
    south = Garage();
    print(diesel_count(south), roadworthy(south));
    buses = [Electric(plate=f"S{c}", charge=c) for c in [80, 29, 79, 30, 0, 81]];
    south ++> buses;
    south ++> [Diesel(plate="X"), Diesel(plate="Y"), Diesel(plate="Z")];
    print(diesel_count(south), roadworthy(south));
    plug_in(south);
    print([b.charge for b in buses]);
    # <<<HIDDEN
}
