# >>>FILE id="bus_garage_file" family="filters" source="bus_garage" instruction="Declare a node Garage with no fields, and a node Electric with fields plate: str and charge: int. Write a function plug_in(garage: Garage), with no return type, that sets the charge to 100 on each Electric node the garage points to whose charge is below 30. A garage may also point to other garages, which are ignored."
node Garage {}

node Electric {
    has plate: str;
    has charge: int;
}

def plug_in(garage: Garage) {
    [garage -->[?:Electric, charge < 30]](=charge=100);
}
# <<<FILE
# >>>HIDDEN
with entry {
    south = Garage();
    buses = [Electric(plate=f"S{c}", charge=c) for c in [80, 29, 30, 0, 5]];
    south ++> buses[:4];
    south ++> Garage() ++> buses[4];
    plug_in(south);
    print([(b.plate, b.charge) for b in buses]);
}
# <<<HIDDEN
