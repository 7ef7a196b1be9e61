# >>>FILE id="patch_panel_file" family="edges" source="patch_panel" instruction="Declare a node Port with a field number: int. Write a function patch(left: Port, right: Port), with no return type, that connects the two ports with a plain edge in each direction. Write a function unplug(left: Port, right: Port), with no return type, that removes the edges between them in both directions."
node Port {
    has number: int;
}

def patch(left: Port, right: Port) {
    left <++> right;
}

def unplug(left: Port, right: Port) {
    left del --> right;
    right del --> left;
}
# <<<FILE
# >>>HIDDEN
with entry {
    (hub, one, seven) = [Port(number=n) for n in [24, 1, 7]];
    patch(hub, seven);
    patch(one, hub);
    print([p.number for p in [hub -->]], [p.number for p in [hub <--]]);
    unplug(seven, hub);
    print([p.number for p in [hub -->]], [p.number for p in [hub <--]], len([seven <-->]));
    unplug(one, hub);
    print(len([hub <-->]), len([one <-->]));
}
# <<<HIDDEN
