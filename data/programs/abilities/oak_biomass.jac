node Limb {
    has tag: str;
    has kilos: int;
    has carried: int = 0;
}

walker Arborist {
    has safe_load: int;

    can climb with Limb entry {
        visit [-->];
    }

    """On the way back, set this limb's carried weight to its own kilos plus the carried weights of the limbs it points to."""
    can tot_up with Limb exit {
        here.carried = here.kilos + sum([twig.carried for twig in [-->]]);
    }

    """Print "prop TAG (N kg)" with this limb's tag and carried weight if that weight is above the safe load."""
    can advise with Limb exit {
        if here.carried > self.safe_load {
            print(f"prop {here.tag} ({here.carried} kg)");
        }
    }
}

"""Create a limb with the given tag and kilos, connect the parent to it with a plain edge and return the new limb."""
def sprout(parent: Limb, tag: str, kilos: int) -> Limb {
    return (parent ++> Limb(tag=tag, kilos=kilos))[0];
}

with entry {
    trunk = Limb(tag="trunk", kilos=400);
    north = sprout(trunk, "north", 90);
    trunk spawn Arborist(safe_load=100);
    # >>>HIDDEN
    sprout(north, "fork", 11);
    south = sprout(trunk, "south", 60);
    sprout(sprout(south, "elbow", 25), "tip", 15);
    trunk spawn Arborist(safe_load=100);
    south spawn Arborist(safe_load=14);
    print(north.carried, south.carried);
    # <<<HIDDEN
}
