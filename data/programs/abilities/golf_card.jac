node Hole {
    has par: int;
    has strokes: int;

    """Add to the marker's score this hole's strokes minus its par."""
    can declare with Marker entry {
        visitor.score += self.strokes - self.par;
    }
}

walker Marker {
    has player: str;
    has score: int = 0;

    can tee_off with Root entry {
        visit [-->[?:Hole]];
    }

    """After all the holes, report "PLAYER level" for a score of zero, "PLAYER N over" for a positive score and "PLAYER N under" for a negative one, N being the score without its sign."""
    can sign_card with Root exit {
        if self.score == 0 {
            report f"{self.player} level";
        } else {
            side = "over" if self.score >= 1 else "under";
            report f"{self.player} {abs(self.score)} {side}";
        }
    }
}

walker NetMarker(Marker) {
    has handicap: int = 0;

    """While some handicap remains, a hole of par 4 or more uses up one point of it and takes one off the score."""
    can allow_stroke with Hole entry {
        if self.handicap > 0 and here.par >= 4 {
            self.handicap -= 1;
            self.score -= 1;
        }
    }
}

with entry {
    root ++> [Hole(par=4, strokes=6), Hole(par=3, strokes=3)];
    root spawn Marker(player="Seve");
    root spawn NetMarker(player="Inbee", handicap=1);
    # >>>HIDDEN
    root ++> [Hole(par=5, strokes=3), Hole(par=4, strokes=5)];
    for allowance in [0, 1, 2, 7] {
        card = root spawn NetMarker(player="Lydia", handicap=allowance);
        print(card.reports, card.handicap);
    }
    root spawn Marker(player="Rory", score=-12);
    # <<<HIDDEN
}
