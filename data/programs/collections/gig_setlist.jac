obj Setlist {
    has songs: list[str];

    """Put the song at the very start of the list."""
    def open_with(song: str) {
        self.songs.insert(0, song);
    }

    """Take the last song off the list and return it."""
    def cut_last -> str {
        return self.songs.pop();
    }

    """Return the song's place in the list, counting from 1, or 0 if it is not there."""
    def slot(song: str) -> int {
        if song in self.songs {
            return self.songs.index(song) + 1;
        }
        return 0;
    }

    """Exchange the songs at the two indexes."""
    def swap(i: int, j: int) {
        (self.songs[i], self.songs[j]) = (self.songs[j], self.songs[i]);
    }
}

with entry {
    gig = Setlist(songs=["Rain", "Home"]);
    gig.open_with("Go");
    gig.swap(1, 2);
    print(gig.cut_last(), gig.slot("Home"));
    # >>>HIDDEN
    gig.open_with("Ash");
    gig.open_with("Blue");
    print(gig.songs, gig.slot("Blue"), gig.slot("Rain"), gig.slot("Home"));
    gig.swap(3, 0);
    gig.swap(1, 1);
    print(gig.cut_last(), gig.cut_last(), gig.songs);
    # <<<HIDDEN
}
