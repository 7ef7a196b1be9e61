# >>>FILE id="truffle_hunt_file" family="reports" source="truffle_hunt" instruction="Declare a node Copse with the fields tree: str and truffles: int = 0, and a walker Pig with the field sniffed: int = 0. Pig's ability snuffle, on Copse entry, adds one to sniffed; if the copse has any truffles it reports the tree and stops the whole walk at once, and otherwise it visits the nodes the copse points to."
node Copse {
    has tree: str;
    has truffles: int = 0;
}

walker Pig {
    has sniffed: int = 0;

    can snuffle with Copse entry {
        self.sniffed += 1;
        if here.truffles > 0 {
            report here.tree;
            disengage;
        }
        visit [-->];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    ash = Copse(tree="ash");
    elm = Copse(tree="elm");
    beech = Copse(tree="beech", truffles=1);
    ash ++> [elm, beech, Copse(tree="poplar", truffles=5)];
    elm ++> Copse(tree="holly") ++> Copse(tree="chestnut", truffles=2);
    for start in [ash, elm, beech, Copse(tree="yew")] {
        pig = start spawn Pig();
        print(pig.reports, pig.sniffed);
    }
    print(beech.truffles);
}
# <<<HIDDEN
