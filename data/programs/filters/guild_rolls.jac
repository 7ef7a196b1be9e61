node Guild {
    has craft: str;
}

node Burgher {
    has name: str;
}

edge Sworn {
    has year: int;
    has rank: str;
}

"""Return the names of the burghers whose Sworn edge into the guild has the rank "master", sorted."""
def masters(guild: Guild) -> list[str] {
    return sorted([b.name for b in [guild <-:Sworn:rank == "master":<-]]);
}

"""Give the rank "journeyman" to each Sworn edge into the guild that has the rank "apprentice" and whose year is at least 7 years before now. Return how many were promoted."""
def promote(guild: Guild, now: int) -> int {
    served = [edge guild <-:Sworn:rank == "apprentice", year <= now - 7:<-];
    served(=rank="journeyman");
    return len(served);
}

"""Return how many other burghers are sworn to at least one guild that this burgher is sworn to, counting each once. Sworn edges point from burgher to guild, and names are unique."""
def brethren(burgher: Burgher) -> int {
    return len([burgher ->:Sworn:-> <-:Sworn:<-[?name != burgher.name]]);
}

with entry {
    dyers = Guild(craft="dyers");
    hans = Burgher(name="Hans");
    hans +>:Sworn(year=1480, rank="master"):+> dyers;
    Burgher(name="Jost") +>:Sworn(year=1490, rank="apprentice"):+> dyers;
    print(masters(dyers), promote(dyers, 1500), brethren(hans));
    # >>>HIDDEN
    smiths = Guild(craft="smiths");
    for (who, y, r) in [("Veit", 1470, "master"), ("Utz", 1495, "apprentice"), ("Kunz", 1496, "apprentice"), ("Endres", 1499, "master"), ("Lutz", 1488, "apprentice")] {
        Burgher(name=who) +>:Sworn(year=y, rank=r):+> smiths;
    }
    hans +>:Sworn(year=1501, rank="apprentice"):+> smiths;
    print(masters(smiths), masters(Guild(craft="none")), promote(smiths, 1502), promote(smiths, 1502));
    print([s.rank for s in [edge smiths <--]]);
    print(brethren(hans), brethren([dyers <--][1]), brethren(Burgher(name="Odo")));
    # <<<HIDDEN
}
