# >>>FILE id="freight_gauge_file" family="filters" source="freight_gauge" instruction="Declare a node Yard with a field name: str, and an edge Line with fields gauge: int and max_tons: int. Declare a walker Freight with fields gauge: int, tons: int and reached: list[str] = [], and an ability roll on Yard entry. It appends the yard's name to reached, then goes on along the outgoing Line edges that have the walker's gauge and whose max_tons is at least the walker's tons."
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

    can roll with Yard entry {
        self.reached.append(here.name);
        visit [->:Line:gauge == self.gauge, max_tons >= self.tons:->];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    brest = Yard(name="Brest");
    lodz = Yard(name="Lodz");
    brest +>:Line(gauge=1435, max_tons=900):+> lodz;
    brest +>:Line(gauge=1520, max_tons=2000):+> Yard(name="Minsk");
    lodz +>:Line(gauge=1435, max_tons=300):+> Yard(name="Plock");
    lodz ++> Yard(name="Rogow");
    for (g, t) in [(1435, 300), (1435, 900), (1435, 901), (1520, 5)] {
        print((brest spawn Freight(gauge=g, tons=t)).reached);
    }
}
# <<<HIDDEN
