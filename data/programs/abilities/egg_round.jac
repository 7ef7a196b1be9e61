node Coop {
    has eggs: int;
}

walker Farmhand {
    has basket: int = 0;

    """Go to all the nodes that the root points to."""
    can set_out with Root entry {
        visit [-->];
    }

    """Put all of this coop's eggs in the basket, so that the coop has none left."""
    can gather with Coop entry {
        self.basket += here.eggs;
        here.eggs = 0;
    }

    """Print "N boxes", where N is how many full boxes of 6 the basket fills."""
    can pack with Root exit {
        print(f"{self.basket // 6} boxes");
    }
}

"""Connect the root to a new coop with the given number of eggs."""
def build_coop(eggs: int) {
    root ++> Coop(eggs=eggs);
}

with entry {
    build_coop(14);
    root spawn Farmhand();
    # >>>HIDDEN
    build_coop(30);
    build_coop(11);
    print((root spawn Farmhand()).basket);
    print((root spawn Farmhand(basket=6)).basket, [c.eggs for c in [root -->]]);
    # <<<HIDDEN
}
