node Ledge {
    has metres: int;
}

walker Diver {
    has air: int;

    """Return the air that one stay at the given depth uses: 5, plus 1 for every full 10 metres."""
    def breath(metres: int) -> int {
        return 5 + metres // 10;
    }

    """Use up the air for one stay at this ledge and print "down M" with its metres. Go on to the deeper ledges it points to only if at least 50 air remains."""
    can sink with Ledge entry {
        self.air -= self.breath(here.metres);
        print("down", here.metres);
        if self.air >= 50 {
            visit [-->];
        }
    }

    """On the way back up, spend 3 air and print "up M air A" with this ledge's metres and the air now left."""
    can surface with Ledge exit {
        self.air -= 3;
        print(f"up {here.metres} air {self.air}");
    }
}

with entry {
    shelf = Ledge(metres=6);
    shelf ++> Ledge(metres=18);
    shelf spawn Diver(air=90);
    # >>>HIDDEN
    wall = Ledge(metres=10);
    wall ++> Ledge(metres=29) ++> Ledge(metres=40);
    for tank in [55, 56, 63, 200] {
        wall spawn Diver(air=tank);
    }
    print([Diver(air=0).breath(m) for m in [0, 9, 100]]);
    # <<<HIDDEN
}
