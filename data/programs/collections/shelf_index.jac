obj Volume {
    has title: str;
    has author: str;
    has year: int;
}

"""Return the smallest year among the volumes."""
def earliest_year(shelf: list[Volume]) -> int {
    return min([volume.year for volume in shelf]);
}

"""Return a dictionary from each author to the list of that author's titles. Authors and titles both keep the order in which they appear on the shelf."""
def by_author(shelf: list[Volume]) -> dict[str, list[str]] {
    groups: dict[str, list[str]] = {};
    for volume in shelf {
        groups.setdefault(volume.author, []).append(volume.title);
    }
    return groups;
}

"""Return a dictionary from each volume's title to its year, in shelf order."""
def year_lookup(shelf: list[Volume]) -> dict[str, int] {
    return {v.title: v.year for v in shelf};
}

with entry {
    shelf = [
        Volume(title="Sula", author="Morrison", year=1973),
        Volume(title="Kim", author="Kipling", year=1901)
    ];
    print(earliest_year(shelf), by_author(shelf), year_lookup(shelf));
    # >>>HIDDEN
    more = [Volume(title="Ulysses", author="Joyce", year=1922), Volume(title="Walden", author="Thoreau", year=1854), Volume(title="Dubliners", author="Joyce", year=1914), Volume(title="Jazz", author="Morrison", year=1992)];
    print(earliest_year(more), earliest_year(more[2:]), by_author(more + shelf), year_lookup(more));
    print(by_author([]), year_lookup([]));
    # <<<HIDDEN
}
