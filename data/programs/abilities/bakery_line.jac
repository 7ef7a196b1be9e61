node Station {}

node Prover(Station) {
    has hours: int;

    """Double the loaf's volume once for each of this prover's hours."""
    can raise_dough with Loaf entry {
        visitor.volume *= 2 ** self.hours;
    }
}

node Oven(Station) {
    has degrees: int;

    """Set the loaf's crust to "raw" if this oven is below 180 degrees, "golden" from 180 to 230 inclusive, and "burnt" above that. Afterwards the oven cools by 15 degrees."""
    can bake with Loaf entry {
        if self.degrees < 180 {
            visitor.crust = "raw";
        } elif self.degrees <= 230 {
            visitor.crust = "golden";
        } else {
            visitor.crust = "burnt";
        }
        self.degrees -= 15;
    }
}

walker Loaf {
    has volume: int;
    has crust: str = "none";

    can ride_belt with Station entry {
        visit [-->];
    }

    """When the walk is over, print "CRUST loaf, VOLUME ml"."""
    can cool with exit {
        print(f"{self.crust} loaf, {self.volume} ml");
    }
}

with entry {
    warm = Prover(hours=1);
    warm ++> Oven(degrees=220);
    warm spawn Loaf(volume=400);
    # >>>HIDDEN
    for heat in [179, 180, 230, 231] {
        oven = Oven(degrees=heat);
        oven spawn Loaf(volume=heat + 100);
        print(oven.degrees);
    }
    Prover(hours=0) spawn Loaf(volume=70);
    slow = Prover(hours=3);
    slow ++> warm;
    slow spawn Loaf(volume=55);
    # <<<HIDDEN
}
