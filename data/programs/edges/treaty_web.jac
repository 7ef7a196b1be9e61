node Realm {
    has name: str;
}

edge Alliance {
    has year: int;
}

edge War {}

"""Return the realm's allies: first those its outgoing Alliance edges reach, then those with an Alliance edge into it, each group in connection order."""
def allies(realm: Realm) -> list[Realm] {
    return [realm ->:Alliance:->] + [realm <-:Alliance:<-];
}

"""Delete every Alliance edge between the two realms, whichever way it points, and print "treaty of YEAR broken" for each, the attacker's outgoing ones first. Then add a War edge from the attacker to the victim."""
def declare_war(attacker: Realm, victim: Realm) {
    signed = [edge attacker ->:Alliance:-> victim] + [edge victim ->:Alliance:-> attacker];
    for treaty in signed {
        print(f"treaty of {treaty.year} broken");
        del treaty;
    }
    attacker +>:War:+> victim;
}

"""Return whether any War edge points at the realm."""
def under_attack(realm: Realm) -> bool {
    return len([realm <-:War:<-]) > 0;
}

with entry {
    venice = Realm(name="Venice");
    milan = Realm(name="Milan");
    venice +>:Alliance(year=1454):+> milan;
    print([r.name for r in allies(milan)]);
    declare_war(venice, milan);
    print(under_attack(milan));
    # >>>HIDDEN
    genoa = Realm(name="Genoa");
    pisa = Realm(name="Pisa");
    pisa +>:Alliance(year=1401):+> genoa;
    genoa +>:Alliance(year=1420):+> milan;
    genoa +>:Alliance(year=1433):+> venice;
    print([r.name for r in allies(genoa)], [r.name for r in allies(venice)]);
    genoa +>:Alliance(year=1440):+> pisa;
    declare_war(genoa, pisa);
    declare_war(pisa, milan);
    print([r.name for r in allies(genoa)], allies(pisa));
    print([under_attack(r) for r in [venice, milan, genoa, pisa]]);
    # <<<HIDDEN
}
