# >>>FILE id="song_queue_file" family="collections" source="song_queue" instruction="Write an obj SongQueue with the field songs: list[str], without a default. Its method play_next(song: str), with no return type, puts the song at the front of songs. Its method preview(count: int) -> list[str] returns the first songs, at most count of them, and leaves the queue unchanged."
obj SongQueue {
    has songs: list[str];

    def play_next(song: str) {
        self.songs.insert(0, song);
    }

    def preview(count: int) -> list[str] {
        return self.songs[:count];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    mix = SongQueue(songs=["Tusk"]);
    for song in ["Rio", "Jump", "Rio"] {
        mix.play_next(song);
        print(mix.preview(2), mix.songs);
    }
    print(mix.preview(0), mix.preview(10), SongQueue(songs=[]).preview(1));
}
# <<<HIDDEN
