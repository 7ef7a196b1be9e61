node Yard {
    has name: str;
}

edge Line {
    has gauge: int;
    has max_tons: int;
}

walker Freight {
    has gauge: int;
    has tons: int;
    has reached: list[str] = [];

    """Append the yard's name to the reached list. Go on along the outgoing Line edges that have the train's gauge and whose max tons is at least the train's tons."""
    can roll with Yard entry {
        self.reached.append(here.name);
        visit [->:Line:gauge == self.gauge, max_tons >= self.tons:->];
    }
}

"""Return whether the Line edges that enter or leave the yard have more than one gauge between them."""
def break_of_gauge(yard: Yard) -> bool {
    lines = [edge yard <-:Line:<-] + [edge yard ->:Line:->];
    return len({line.gauge for line in lines}) > 1;
}

"""Set the max tons to 900 on the yard's outgoing Line edges whose gauge is 1435."""
def strengthen(yard: Yard) {
    [edge yard ->:Line:gauge == 1435:->](=max_tons=900);
}

with entry {
    brest = Yard(name="Brest");
    lodz = Yard(name="Lodz");
    brest +>:Line(gauge=1435, max_tons=500):+> lodz;
    strengthen(brest);
    print((brest spawn Freight(gauge=1435, tons=700)).reached, break_of_gauge(brest));
    # >>>HIDDEN
    minsk = Yard(name="Minsk");
    minsk +>:Line(gauge=1520, max_tons=2000):+> brest;
    lodz +>:Line(gauge=1435, max_tons=300):+> Yard(name="Plock");
    lodz +>:Line(gauge=750, max_tons=950):+> Yard(name="Rogow");
    lodz +>:Line(gauge=1435, max_tons=1200):+> Yard(name="Poznan");
    for load in [300, 900, 901] {
        print((brest spawn Freight(gauge=1435, tons=load)).reached);
    }
    print((minsk spawn Freight(gauge=1520, tons=5)).reached);
    print([break_of_gauge(y) for y in [brest, minsk, lodz, Yard(name="New")]]);
    strengthen(lodz);
    print([x.max_tons for x in [edge lodz -->]]);
    # <<<HIDDEN
}
