# >>>FILE id="toll_road_file" family="edges" source="toll_road" instruction="Declare a node Town with a field name: str. Declare an edge Motorway with fields toll: int and takings: int = 0, and an ability charge on Lorry entry that adds the toll times the lorry's axles both to the lorry's paid and to the takings. Declare a walker Lorry with fields axles: int and paid: int = 0, and an ability drive on Town entry that visits the outgoing Motorway edges themselves, so that their abilities run."
node Town {
    has name: str;
}

edge Motorway {
    has toll: int;
    has takings: int = 0;

    can charge with Lorry entry {
        due = self.toll * visitor.axles;
        visitor.paid += due;
        self.takings += due;
    }
}

walker Lorry {
    has axles: int;
    has paid: int = 0;

    can drive with Town entry {
        visit [edge ->:Motorway:->];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    (lyon, dijon, metz, side) = [Town(name=n) for n in ["Lyon", "Dijon", "Metz", "Beaune"]];
    lyon +>:Motorway(toll=6):+> dijon;
    dijon +>:Motorway(toll=5, takings=100):+> metz;
    dijon ++> side;
    side +>:Motorway(toll=50):+> metz;
    print((lyon spawn Lorry(axles=2)).paid, (dijon spawn Lorry(axles=5, paid=1)).paid);
    print([m.takings for m in [edge metz <--]], [m.takings for m in [edge lyon -->]]);
}
# <<<HIDDEN
