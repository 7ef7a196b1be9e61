node Swimmer {
    has name: str;
    has secs: int;
}

walker Timer {
    """Report this swimmer's seconds and proceed to the swimmers it points to."""
    can clock with Swimmer entry {
        report here.secs;
        visit [-->];
    }
}

walker Selector {
    """Report this swimmer's name only if the time is under 60 seconds."""
    can pick with Swimmer entry {
        if here.secs < 60 {
            report here.name;
        }
    }
}

"""Return the smallest value reported by a Timer spawned on the first swimmer."""
def fastest(first: Swimmer) -> int {
    return min((first spawn Timer()).reports);
}

"""Tell whether a Selector spawned on the swimmer reports anything."""
def qualifies(who: Swimmer) -> bool {
    return len((who spawn Selector()).reports) > 0;
}

with entry {
    ana = Swimmer(name="Ana", secs=58);
    ana ++> Swimmer(name="Liv", secs=55);
    print(fastest(ana), qualifies(ana));
    # >>>HIDDEN
    bo = Swimmer(name="Bo", secs=60);
    cy = Swimmer(name="Cy", secs=59);
    bo ++> cy ++> Swimmer(name="Di", secs=71);
    print(fastest(bo), qualifies(bo), qualifies(cy));
    # <<<HIDDEN
}
