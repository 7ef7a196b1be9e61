obj SongQueue {
    has songs: list[str];

    """Put the song at the front of the songs."""
    def play_next(song: str) {
        self.songs.insert(0, song);
    }

    """Return the first songs, at most the given number of them, leaving the queue unchanged."""
    def preview(count: int) -> list[str] {
        return self.songs[:count];
    }

    """Remove repeated songs from the queue, keeping the first copy of each in its order, and return how many were removed."""
    def drop_repeats -> int {
        before = len(self.songs);
        self.songs = list(dict.fromkeys(self.songs));
        return before - len(self.songs);
    }
}

with entry {
    party = SongQueue(songs=["Help", "Roxanne", "Hello"]);
    party.play_next("Hello");
    print(party.preview(2));
    print(party.drop_repeats(), party.songs);
    # >>>HIDDEN
    quiet = SongQueue(songs=[]);
    print(quiet.preview(3), quiet.drop_repeats());
    for song in ["Air", "Largo", "Air", "Bolero", "Air", "Largo"] {
        quiet.play_next(song);
    }
    print(quiet.preview(0), quiet.preview(4), quiet.preview(9));
    print(quiet.drop_repeats(), quiet.songs);
    # <<<HIDDEN
}
