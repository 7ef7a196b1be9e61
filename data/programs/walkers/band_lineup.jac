node Singer {
    has name: str;
}

node Drummer {
    has drums: int;
}

walker Roadie {
    has mics: int = 0;

    """Queue up everyone the root leads to."""
    can load_in with Root entry {
        visit [root-->];
    }

    """Print "mic for NAME" with this singer's name and count one more mic."""
    can vocals with Singer entry {
        print(f"mic for {here.name}");
        self.mics += 1;
    }

    """Count two more mics for each of this drummer's drums."""
    can kit with Drummer entry {
        self.mics += 2 * here.drums;
    }
}

"""Walk a new Roadie from the root and return how many more mics it counted than are owned, or 0 if there are enough."""
def to_hire(owned: int) -> int {
    roadie = root spawn Roadie();
    return max(0, roadie.mics - owned);
}

with entry {
    root ++> [Singer(name="Joy"), Drummer(drums=3)];
    print(to_hire(4));
    # >>>HIDDEN
    print(to_hire(7), to_hire(20));
    root ++> [Drummer(drums=5), Singer(name="Otis")];
    print(to_hire(0), to_hire(17));
    # <<<HIDDEN
}
