node Square {
    has owner: str = "";

    """If this square has no owner yet, the visiting pawn's colour becomes its owner."""
    can claim with Pawn entry {
        if not self.owner {
            self.owner = visitor.colour;
        }
    }
}

node Star(Square) {
    """Award the visiting pawn 5 more coins."""
    can bonus with Pawn entry {
        visitor.coins += 5;
    }
}

walker Pawn {
    has colour: str;
    has coins: int = 0;

    """Advance to the squares that follow this one, or print "home" if there are none."""
    can advance with Square entry {
        visit [-->] else {
            print("home");
        }
    }

    """Pay 1 coin if this square's owner is not the pawn's own colour."""
    can pay with Square exit {
        if here.owner != self.colour {
            self.coins -= 1;
        }
    }
}

with entry {
    go = Square(owner="blue");
    go ++> Star();
    print((go spawn Pawn("red")).coins);
    # >>>HIDDEN
    gate = Star();
    gate ++> Square() ++> go;
    print((gate spawn Pawn("green", 10)).coins, gate.owner, go.owner);
    print((gate spawn Pawn("red")).coins, gate.owner);
    print((go spawn Pawn("pink")).coins);
    # <<<HIDDEN
}
