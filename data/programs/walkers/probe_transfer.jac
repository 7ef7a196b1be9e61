node Orbit {
    has body: str;
}

edge Burn {
    has cost: int;
}

walker Probe {
    has fuel: int;

    """Print "orbiting BODY with N fuel" with this orbit's body and the probe's fuel. Then visit the outgoing Burn edges themselves, not just their targets, but only those whose cost is at most the fuel."""
    can arrive with Orbit entry {
        print(f"orbiting {here.body} with {self.fuel} fuel");
        visit [edge ->:Burn:cost <= self.fuel:->];
    }

    """Take this burn's cost off the fuel."""
    can ignite with Burn entry {
        self.fuel -= here.cost;
    }
}

"""Spawn a Probe with the given fuel on the orbit and return how much fuel it used up."""
def fuel_spent(start: Orbit, fuel: int) -> int {
    probe = start spawn Probe(fuel=fuel);
    return fuel - probe.fuel;
}

with entry {
    earth = Orbit(body="Earth");
    mars = Orbit(body="Mars");
    earth +>:Burn(cost=36):+> mars;
    print(fuel_spent(earth, 50));
    # >>>HIDDEN
    mars +>:Burn(cost=27):+> Orbit(body="Ceres");
    mars ++> Orbit(body="Phobos");
    for tank in [35, 36, 62, 63, 100] {
        print(fuel_spent(earth, tank));
    }
    # <<<HIDDEN
}
