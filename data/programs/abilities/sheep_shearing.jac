node Ewe {
    has fleece: float;
    has shorn: bool = False;

    """Unless this ewe is already shorn, add her fleece to the visiting shearer's wool."""
    can give with Shearer entry {
        if not self.shorn {
            visitor.wool += self.fleece;
        }
    }

    """Mark this ewe as shorn."""
    can trot_off with Shearer exit {
        self.shorn = True;
    }
}

walker Shearer {
    has wool: float = 0.0;

    """Visit the ewes that the root points to."""
    can muster with Root entry {
        visit [-->[?:Ewe]];
    }

    """Print "wool: N kg", with the wool shown to one decimal place."""
    can weigh with Root exit {
        print(f"wool: {self.wool:.1f} kg");
    }
}

with entry {
    root ++> Ewe(fleece=3.5);
    root spawn Shearer();
    # >>>HIDDEN
    root ++> [Ewe(fleece=2.26), Ewe(fleece=9.0, shorn=True), Ewe(fleece=4.12)];
    root spawn Shearer(wool=1.0);
    print([e.shorn for e in [root -->]]);
    root spawn Shearer();
    # <<<HIDDEN
}
