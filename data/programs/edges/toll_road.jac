node Town {
    has name: str;
}

edge Motorway {
    has toll: int;
    has takings: int = 0;

    """Charge the visiting lorry this motorway's toll once per axle: add that sum both to what the lorry has paid and to this motorway's takings."""
    can charge with Lorry entry {
        due = self.toll * visitor.axles;
        visitor.paid += due;
        self.takings += due;
    }
}

walker Lorry {
    has axles: int;
    has paid: int = 0;

    """Print "through" and the town's name, separated by a space. Then visit the outgoing Motorway edges themselves, so that their abilities run."""
    can drive with Town entry {
        print("through", here.name);
        visit [edge ->:Motorway:->];
    }
}

"""Return the highest takings among the town's outgoing Motorway edges, or 0 if it has none."""
def best_takings(town: Town) -> int {
    return max([road.takings for road in [edge town ->:Motorway:->]], default=0);
}

with entry {
    lyon = Town(name="Lyon");
    dijon = Town(name="Dijon");
    lyon +>:Motorway(toll=6):+> dijon;
    print((lyon spawn Lorry(axles=2)).paid);
    print(best_takings(lyon));
    # >>>HIDDEN
    metz = Town(name="Metz");
    dijon +>:Motorway(toll=5):+> metz;
    dijon +>:Motorway(toll=11):+> Town(name="Paris");
    dijon ++> Town(name="Beaune");
    print((lyon spawn Lorry(axles=5, paid=1)).paid);
    print(best_takings(lyon), best_takings(dijon), best_takings(metz));
    # <<<HIDDEN
}
