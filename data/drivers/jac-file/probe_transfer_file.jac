# >>>FILE id="probe_transfer_file" family="walkers" source="probe_transfer" instruction="Declare a node Orbit with the field body: str, an edge Burn with the field cost: int, and a walker Probe with the field fuel: int. Probe's ability arrive, on Orbit entry, reports the string 'orbiting BODY with N fuel', with the orbit's body and the probe's fuel, and then visits the outgoing Burn edges themselves (which also takes it to their targets), but only those whose cost is at most the fuel. Its ability ignite, on Burn entry, subtracts the edge's cost from the fuel."
node Orbit {
    has body: str;
}

edge Burn {
    has cost: int;
}

walker Probe {
    has fuel: int;

    can arrive with Orbit entry {
        report f"orbiting {here.body} with {self.fuel} fuel";
        visit [edge ->:Burn:cost <= self.fuel:->];
    }

    can ignite with Burn entry {
        self.fuel -= here.cost;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    venus = Orbit(body="Venus");
    saturn = Orbit(body="Saturn");
    venus +>:Burn(cost=70):+> saturn;
    saturn +>:Burn(cost=12):+> Orbit(body="Titan");
    venus ++> Orbit(body="Mercury");
    for tank in [69, 70, 82, 95] {
        probe = venus spawn Probe(fuel=tank);
        print(probe.reports, probe.fuel);
    }
}
# <<<HIDDEN
