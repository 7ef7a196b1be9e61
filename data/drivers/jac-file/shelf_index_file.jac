# >>>FILE id="shelf_index_file" family="collections" source="shelf_index" instruction="Write an obj Volume with the fields title: str, author: str and year: int, without defaults. Write a function earliest_year(shelf: list[Volume]) -> int that returns the smallest year on a shelf that is not empty, and a function by_author(shelf: list[Volume]) -> dict[str, list[str]] that maps each author to that author's titles, with authors and titles both in the order they appear on the shelf."
obj Volume {
    has title: str;
    has author: str;
    has year: int;
}

def earliest_year(shelf: list[Volume]) -> int {
    return min([volume.year for volume in shelf]);
}

def by_author(shelf: list[Volume]) -> dict[str, list[str]] {
    groups: dict[str, list[str]] = {};
    for volume in shelf {
        groups.setdefault(volume.author, []).append(volume.title);
    }
    return groups;
}
# <<<FILE
# >>>HIDDEN
with entry {
    shelf = [
        Volume(title="Orlando", author="Woolf", year=1928),
        Volume(title="Persuasion", author="Austen", year=1817),
        Volume(title="Flush", author="Woolf", year=1933),
        Volume(title="Beloved", author="Morrison", year=1987)
    ];
    print(earliest_year(shelf), earliest_year(shelf[2:]));
    print(list(by_author(shelf).items()), len(by_author([])));
}
# <<<HIDDEN
