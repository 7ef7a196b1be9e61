node Annal {}

node Event {
    has place: str;
    has year: int;
}

node Battle(Event) {
    has victor: str;
}

node Truce(Event) {
    has term: int;
}

"""Return the places of the annal's events of any kind that fall in the given century, in connection order. The 14th century runs from 1301 to 1400."""
def in_century(annal: Annal, century: int) -> list[str] {
    last = century * 100;
    return [e.place for e in [annal -->[?year > last - 100, year <= last]]];
}

"""Return how many of the annal's battles the given side won."""
def wins(annal: Annal, side: str) -> int {
    return len([annal -->][?:Battle, victor == side]);
}

"""For each of the annal's truces in order of year, print one line. A truce is broken by the earliest battle fought after its year and no more than its term of years later; then print "PLACE broken at PLACE after N years" with the truce's place, the battle's place and the years between them. Otherwise print "PLACE held". No two truces, and no two battles, share a year."""
def review_truces(annal: Annal) {
    by_year = lambda (e: Event) -> int { return e.year; };
    for truce in sorted([annal -->[?:Truce]], key=by_year) {
        lapses = truce.year + truce.term;
        breaches = [annal -->[?:Battle, year > truce.year, year <= lapses]];
        if breaches {
            first = min(breaches, key=by_year);
            gap = first.year - truce.year;
            print(f"{truce.place} broken at {first.place} after {gap} years");
        } else {
            print(f"{truce.place} held");
        }
    }
}

with entry {
    annal = Annal();
    annal ++> Truce(place="Arle", year=1343, term=5);
    annal ++> Battle(place="Brenne", year=1346, victor="north");
    print(in_century(annal, 14), wins(annal, "north"));
    review_truces(annal);
    # >>>HIDDEN
    annal ++> [Battle(place="Corve", year=1400, victor="south"), Event(place="Dol", year=1401), Truce(place="Eu", year=1400, term=9)];
    annal ++> [Truce(place="Foix", year=1296, term=4), Battle(place="Gien", year=1300, victor="north")];
    annal ++> [Battle(place="Ham", year=1345, victor="north"), Battle(place="Ivry", year=1410, victor="south"), Event(place="Jard", year=1301)];
    print(in_century(annal, 13), in_century(annal, 14), in_century(annal, 15));
    print(wins(annal, "north"), wins(annal, "south"), wins(annal, "east"));
    review_truces(annal);
    # <<<HIDDEN
}
