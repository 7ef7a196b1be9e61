node Tower {}

node Storey {
    has level: int;
}

node Flat {
    has door: str;
    has rent: int;
    has tenant: str = "";
}

"""Return the total rent of the flats that have a tenant, over all storeys. A tower points to its storeys and a storey to its flats; a vacant flat's tenant is the empty string."""
def rent_roll(tower: Tower) -> int {
    return sum([flat.rent for flat in [tower --> -->[?tenant != ""]]]);
}

"""Let a flat to the applicant. A tower points to its storeys and a storey to its flats. Consider the flats with an empty tenant, on storeys at or above the lowest level, whose rent is within the budget. Make the applicant the tenant of the cheapest, on a tie the one whose door sorts first, and return its door. Return "waiting list" if there is none."""
def let_flat(tower: Tower, applicant: str, lowest: int, budget: int) -> str {
    offers = [tower -->[?level >= lowest] -->[?tenant == "", rent <= budget]];
    if not offers {
        return "waiting list";
    }
    pick = min(offers, key=lambda (f: Flat) -> tuple { return (f.rent, f.door); });
    pick.tenant = applicant;
    return pick.door;
}

"""Return the level of the storey that points to this flat."""
def level_of(flat: Flat) -> int {
    return [flat <--[?:Storey]][0].level;
}

with entry {
    tower = Tower();
    corner = Flat(door="1A", rent=700);
    tower ++> Storey(level=1) ++> [corner, Flat(door="1B", rent=650, tenant="Ott")];
    print(rent_roll(tower), let_flat(tower, "Lind", 0, 800), level_of(corner));
    # >>>HIDDEN
    attic = Flat(door="9C", rent=900);
    Tower() ++> attic;
    tower ++> Storey(level=9) ++> [attic, Flat(door="9B", rent=900), Flat(door="9A", rent=950)];
    tower ++> Storey(level=4) ++> Flat(door="4A", rent=500);
    print(rent_roll(tower), rent_roll(Tower()), level_of(attic));
    print(let_flat(tower, "Roy", 5, 899), let_flat(tower, "Sen", 9, 900), let_flat(tower, "Tam", 5, 2000));
    print(let_flat(tower, "Uhl", 1, 2000), attic.tenant, rent_roll(tower));
    # <<<HIDDEN
}
