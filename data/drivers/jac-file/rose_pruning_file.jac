# >>>FILE id="rose_pruning_file" family="reports" source="rose_pruning" instruction="Declare a node Cane with the fields tag: str and buds: int, and a walker Graft with the field variety: str. Graft's ability bind, on Cane entry, attaches to that cane, by a plain outgoing edge, a new Cane with 2 buds whose tag is the old cane's tag, a plus sign and the variety, without spaces. The walker does not move on."
node Cane {
    has tag: str;
    has buds: int;
}

walker Graft {
    has variety: str;
    can bind with Cane entry {
        here ++> Cane(tag=here.tag + "+" + self.variety, buds=2);
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    briar = Cane(tag="briar", buds=6);
    briar spawn Graft(variety="damask");
    briar spawn Graft(variety="alba");
    [briar-->][0] spawn Graft(variety="musk");
    print(briar.buds, [(c.tag, c.buds) for c in [briar-->]]);
    print([(c.tag, c.buds) for c in [briar--> -->]], len([briar<--]));
}
# <<<HIDDEN
