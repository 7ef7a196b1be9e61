node Port {
    has number: int;
}

"""Connect the two ports with plain edges in both directions."""
def patch(left: Port, right: Port) {
    left <++> right;
}

"""Remove the edges between the two ports, in both directions."""
def unplug(left: Port, right: Port) {
    left del --> right;
    right del --> left;
}

"""Return the numbers of all ports joined to this one by an edge in either direction, in ascending order and each once."""
def peers(port: Port) -> list[int] {
    return sorted([other.number for other in [port <-->]]);
}

with entry {
    one = Port(number=1);
    seven = Port(number=7);
    patch(one, seven);
    print(peers(one));
    unplug(one, seven);
    print(peers(one));
    # >>>HIDDEN
    hub = Port(number=24);
    patch(hub, seven);
    patch(one, hub);
    Port(number=3) ++> hub;
    hub ++> Port(number=2);
    print(peers(hub), peers(seven));
    print(len([edge hub -->]), len([edge hub <--]));
    unplug(seven, hub);
    print(peers(hub), peers(seven), peers(one));
    # <<<HIDDEN
}
