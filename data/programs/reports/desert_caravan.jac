node Oasis {
    has name: str;
}

edge Track {
    has days: int;
}

"""Join the two oases with a Track of the given days in each direction."""
def blaze(a: Oasis, b: Oasis, days: int) {
    a +>:Track(days=days):+> b;
    b +>:Track(days=days):+> a;
}

walker Caravan {
    has water: int;
    has best: dict[str, int] = {};
    has frontier: list[Oasis] = [];

    """Settle oases in order of shortest travel time. The best dictionary holds the fewest days known for each name; an oasis absent from it is the start and is entered with 0. Report "NAME day N" with this oasis's name and its days in best. For each outgoing Track that takes no more days than the caravan's water, an oasis not yet in best is entered with the days via this one and joins the frontier, and one already there has its entry lowered if this way is shorter. Finally, if the frontier is not empty, remove from it the oasis with the fewest days, alphabetically first on a tie, and visit it."""
    can camp with Oasis entry {
        today = self.best.setdefault(here.name, 0);
        report f"{here.name} day {today}";
        for (track, other) in zip([edge ->:Track:->], [->:Track:->]) {
            if track.days > self.water {
                continue;
            }
            due = today + track.days;
            if other.name in self.best {
                self.best[other.name] = min(due, self.best[other.name]);
            } else {
                self.best[other.name] = due;
                self.frontier.append(other);
            }
        }
        self.frontier.sort(
            key=lambda (o: Oasis) -> tuple { return (self.best[o.name], o.name); }
        );
        if self.frontier {
            visit self.frontier.pop(0);
        }
    }
}

with entry {
    siwa = Oasis(name="Siwa");
    kufra = Oasis(name="Kufra");
    blaze(siwa, kufra, 6);
    blaze(kufra, Oasis(name="Faya"), 9);
    siwa spawn Caravan(water=7);
    # >>>HIDDEN
    (ghat, bilma, agadez, djado, timia) = [Oasis(name=n) for n in ["Ghat", "Bilma", "Agadez", "Djado", "Timia"]];
    blaze(ghat, bilma, 8);
    blaze(ghat, timia, 5);
    blaze(ghat, djado, 2);
    blaze(djado, bilma, 3);
    blaze(bilma, agadez, 4);
    blaze(timia, agadez, 6);
    blaze(bilma, kufra, 8);
    print(len((ghat spawn Caravan(water=8)).reports));
    agadez spawn Caravan(water=4);
    timia spawn Caravan(water=1);
    kufra spawn Caravan(water=9);
    # <<<HIDDEN
}
