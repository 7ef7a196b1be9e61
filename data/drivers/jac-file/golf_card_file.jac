# >>>FILE id="golf_card_file" family="abilities" source="golf_card" instruction="Declare a node Hole with the fields par: int and strokes: int and the ability declare, on Marker entry, which adds strokes minus par to the visiting marker's score. Declare a walker Marker with the fields player: str and score: int = 0 and two abilities. tee_off, on Root entry, visits the holes under the root. sign_card, on Root exit, reports 'PLAYER level' for a score of zero, 'PLAYER N over' for a positive score and 'PLAYER N under' for a negative one, N being the score without its sign."
node Hole {
    has par: int;
    has strokes: int;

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

    can sign_card with Root exit {
        if self.score == 0 {
            report f"{self.player} level";
        } else {
            side = "over" if self.score >= 1 else "under";
            report f"{self.player} {abs(self.score)} {side}";
        }
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    print((root spawn Marker(player="Annika")).reports);
    for (par, strokes) in [(4, 5), (5, 3), (3, 4), (4, 9)] {
        root ++> Hole(par=par, strokes=strokes);
        card = root spawn Marker(player="Ernie");
        print(card.reports, card.score);
    }
    print((root spawn Marker(player="Nelly", score=-20)).reports);
}
# <<<HIDDEN
