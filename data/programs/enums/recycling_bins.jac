enum Bin { PAPER, GLASS, TRASH }

glob RULES = {"box": Bin.PAPER, "jar": Bin.GLASS};

"""Return the bin that the rules give for the item, or the trash bin if they do not list it."""
def bin_for(item: str) -> Bin {
    return RULES.get(item, Bin.TRASH);
}

"""Return the bin with this name, ignoring spaces around it. The name is already in capitals."""
def read_sticker(text: str) -> Bin {
    return Bin[text.strip()];
}

"""Return the names of all the bins but the given one, in the order they are declared."""
def others(full: Bin) -> list[str] {
    return [b.name for b in Bin if b is not full];
}

"""Return a dictionary from every bin's name, in declared order, to how often that bin occurs in the trips."""
def visits(trips: list[Bin]) -> dict[str, int] {
    return {b.name: trips.count(b) for b in Bin};
}

with entry {
    print(visits([bin_for("jar"), read_sticker(" GLASS")]));
    print(others(Bin.PAPER));
    # >>>HIDDEN
    print(others(Bin.GLASS), others(Bin.TRASH));
    print([bin_for(i).name for i in ["box", "peel", "jar", ""]]);
    print([read_sticker(t).name for t in ["TRASH  ", "PAPER", " GLASS "]]);
    print(visits([]), visits([Bin.TRASH, Bin.PAPER, Bin.TRASH]));
    # <<<HIDDEN
}
