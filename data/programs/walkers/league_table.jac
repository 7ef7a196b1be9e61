node Fixture {
    has home: str;
    has away: str;
    has score: str;
}

obj Standing {
    has points: int = 0;
    has margin: int = 0;
}

walker Season {
    has table: dict[str, Standing] = {};

    """Enter this fixture's result in the table, adding a fresh standing for a club that has none. The score is home goals, a hyphen and away goals. A win earns 3 points and a draw 1 each; a club's margin changes by its goals scored minus goals conceded. A fixture whose score is "P" changes nothing in the table and prints "HOME v AWAY postponed". In every case go on to the following fixtures."""
    can enter_result with Fixture entry {
        visit [-->];
        if here.score == "P" {
            print(f"{here.home} v {here.away} postponed");
            skip;
        }
        (scored, conceded) = [int(n) for n in here.score.split("-")];
        hosts = self.table.setdefault(here.home, Standing());
        guests = self.table.setdefault(here.away, Standing());
        hosts.margin += scored - conceded;
        guests.margin += conceded - scored;
        if scored > conceded {
            hosts.points += 3;
        } elif scored < conceded {
            guests.points += 3;
        } else {
            hosts.points += 1;
            guests.points += 1;
        }
    }

    """Print one line per club: its name, points and margin with its sign always shown, as in "Ajax 4 +0". Order by most points, then by greatest margin, then alphabetically."""
    def show_table {
        rows = [(-s.points, -s.margin, club) for (club, s) in self.table.items()];
        for (points, margin, club) in sorted(rows) {
            print(f"{club} {-points} {-margin:+d}");
        }
    }
}

with entry {
    opener = Fixture(home="Leeds", away="Hull", score="2-0");
    opener ++> Fixture(home="Hull", away="York", score="1-1");
    (opener spawn Season()).show_table();
    # >>>HIDDEN
    first = Fixture(home="Roma", away="Bari", score="1-12");
    first ++> Fixture(home="Pisa", away="Lecce", score="P")
        ++> Fixture(home="Como", away="Roma", score="3-2")
        ++> Fixture(home="Siena", away="Parma", score="0-0")
        ++> Fixture(home="Bari", away="Como", score="2-2")
        ++> Fixture(home="Roma", away="Como", score="4-0")
        ++> Fixture(home="Roma", away="Bari", score="0-1");
    (first spawn Season()).show_table();
    Season().show_table();
    # <<<HIDDEN
}
