glob SALES: list[tuple[str, int]] = [("Emma", 40), ("Dune", 90)];

"""Add a pair of the title and its copies to the end of the sales."""
def record(title: str, copies: int) {
    SALES.append((title, copies));
}

"""Return only the titles from the sales, in their order."""
def titles -> list[str] {
    return [title for (title, _) in SALES];
}

"""Return the lowest and the highest number of copies in the sales, in that order."""
def extremes -> tuple[int, int] {
    counts = [sale[1] for sale in SALES];
    return (min(counts), max(counts));
}

"""Return the title of the first sale with at least the target of copies, or None if there is none."""
def first_hit(target: int) -> str | None {
    for (title, copies) in SALES {
        if copies >= target {
            return title;
        }
    }
    return None;
}

with entry {
    record("Kim", 15);
    print(titles(), extremes(), first_hit(50));
    # >>>HIDDEN
    record("Ulysses", 3);
    print(extremes());
    record("Beloved", 200);
    print(SALES, titles(), extremes());
    print([first_hit(n) for n in [40, 41, 91, 201]]);
    # <<<HIDDEN
}
