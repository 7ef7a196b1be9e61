node Story {
    has genre: str;
    has words: int;
}

walker Editor {
    has counts: dict[str, int] = {};

    """Visit only those stories under the root that have at most 5000 words."""
    can sift with Root entry {
        visit [-->[?:Story, words <= 5000]];
    }

    """Add one to the count for this story's genre, which starts at zero."""
    can note with Story entry {
        self.counts[here.genre] = self.counts.get(here.genre, 0) + 1;
    }
}

"""Put a new story with the given words and genre under the root."""
def submit(words: int, genre: str) {
    root ++> Story(genre=genre, words=words);
}

"""Spawn an Editor on the root and return its count for the genre, or 0 if it has none."""
def usable(genre: str) -> int {
    editor = root spawn Editor();
    return editor.counts.get(genre, 0);
}

with entry {
    submit(900, "crime");
    print(usable("crime"));
    # >>>HIDDEN
    submit(5000, "crime");
    submit(5001, "horror");
    submit(40, "fable");
    submit(3200, "crime");
    print(usable("crime"), usable("horror"), usable("fable"), (root spawn Editor()).counts);
    # <<<HIDDEN
}
