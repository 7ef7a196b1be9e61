node Horse {
    has name: str;
    has wins: int = 0;
}

edge Dam {}

edge Sire {}

walker MareLine {
    has mares: list[str] = [];

    """Put this horse's name at the front of the list of mares, then follow its outgoing Dam edge."""
    can trace with Horse entry {
        self.mares.insert(0, here.name);
        visit [->:Dam:->];
    }
}

walker Studbook {
    has champions: list[str] = [];

    """Append this horse's name to the champions if it has more than 2 wins. Whatever its wins, queue its sire and then its dam, reached over outgoing Sire and Dam edges."""
    can appraise with Horse entry {
        if here.wins > 2 {
            self.champions.append(here.name);
        }
        visit [->:Sire:->] + [->:Dam:->];
    }
}

"""Create a horse with the given name and no wins, give it a Dam edge to the mother and a Sire edge to the father, and return it."""
def breed(name: str, mother: Horse, father: Horse) -> Horse {
    foal = Horse(name=name);
    foal +>:Dam:+> mother;
    foal +>:Sire:+> father;
    return foal;
}

with entry {
    filly = breed("Dawn", Horse(name="Mist", wins=4), Horse(name="Bolt", wins=1));
    print((filly spawn MareLine()).mares);
    print((filly spawn Studbook()).champions);
    # >>>HIDDEN
    stallion = breed("Ember", Horse(name="Opal", wins=3), Horse(name="Flint", wins=9));
    stallion.wins = 2;
    colt = breed("Comet", filly, stallion);
    print((colt spawn MareLine()).mares, (stallion spawn MareLine()).mares);
    print((colt spawn Studbook()).champions, colt.wins);
    # <<<HIDDEN
}
