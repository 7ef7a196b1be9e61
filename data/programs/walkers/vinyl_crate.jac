node Record {
    has title: str;
    has year: int;
}

walker Digger {
    has before: int;
    has picks: list[str] = [];

    """Go to all the records attached to the root."""
    can browse with Root entry {
        visit [-->[?:Record]];
    }

    """Add this record's title to the picks if its year is earlier than the walker's before year."""
    can pick with Record entry {
        if here.year < self.before {
            self.picks.append(here.title);
        }
    }
}

"""Connect the root to a new record with this title and year."""
def shelve(title: str, year: int) {
    root ++> Record(title=title, year=year);
}

"""Send a Digger from the root for records from before the given year and return its picks alphabetically."""
def oldies(year: int) -> list[str] {
    digger = root spawn Digger(before=year);
    return sorted(digger.picks);
}

with entry {
    shelve("Blue", 1971);
    print(oldies(1980));
    # >>>HIDDEN
    shelve("Tusk", 1979);
    shelve("Aja", 1977);
    shelve("Post", 1995);
    print(oldies(1971), oldies(1979), oldies(1980), oldies(2000));
    # <<<HIDDEN
}
