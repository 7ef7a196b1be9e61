node Hive {
    has honey: int;
    has healthy: bool = True;
}

walker Beekeeper {
    has jars: int = 0;

    """Visit the hives attached to the root, but only the healthy ones."""
    can suit_up with Root entry {
        visit [-->[?:Hive, healthy == True]];
    }

    """Fill as many whole jars of 3 units as this hive's honey allows and add them to the jar count. What is left over stays in the hive."""
    can extract with Hive entry {
        self.jars += here.honey // 3;
        here.honey %= 3;
    }
}

"""Connect the root to a new hive holding the given honey. It is healthy only when there are fewer than 10 mites."""
def install_hive(honey: int, mites: int) {
    root ++> Hive(honey=honey, healthy=mites < 10);
}

with entry {
    install_hive(7, 2);
    install_hive(9, 30);
    print((root spawn Beekeeper()).jars);
    print([h.honey for h in [root-->[?:Hive]]]);
    # >>>HIDDEN
    install_hive(14, 9);
    install_hive(20, 10);
    install_hive(2, 0);
    install_hive(30, 1);
    print((root spawn Beekeeper()).jars);
    print([(h.honey, h.healthy) for h in [root-->[?:Hive]]]);
    print((root spawn Beekeeper(jars=4)).jars);
    # <<<HIDDEN
}
