# >>>FILE id="oak_biomass_file" family="abilities" source="oak_biomass" instruction="Declare a node Limb with the fields tag: str, kilos: int and carried: int = 0, and a walker Arborist without fields. Its ability climb, on Limb entry, visits the nodes the limb points to. Its ability tot_up, on Limb exit, sets the limb's carried to its own kilos plus the carried values of the limbs it points to."
node Limb {
    has tag: str;
    has kilos: int;
    has carried: int = 0;
}

walker Arborist {
    can climb with Limb entry {
        visit [-->];
    }

    can tot_up with Limb exit {
        here.carried = here.kilos + sum([twig.carried for twig in [-->]]);
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    limbs = [Limb(tag=t, kilos=k) for (t, k) in [("bole", 700), ("east", 80), ("west", 45), ("spur", 9), ("twig", 1)]];
    limbs[0] ++> limbs[1:3];
    limbs[1] ++> limbs[3] ++> limbs[4];
    for start in [1, 0, 0] {
        limbs[start] spawn Arborist();
        print([(limb.tag, limb.carried) for limb in limbs]);
    }
}
# <<<HIDDEN
