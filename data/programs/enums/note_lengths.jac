enum Length { WHOLE = 16, HALF = 8, QUARTER = 4, EIGHTH = 2 }

"""Return the value of the note when dotted: one and a half times its own value, as an integer."""
def dotted(note: Length) -> int {
    return note.value * 3 // 2;
}

"""Return the names of all the lengths whose value is at most the given room, in the order they are declared."""
def fitting(room: int) -> list[str] {
    return [length.name for length in Length if length.value <= room];
}

"""Group the notes' values, in order, into bars that each add up to the bar size. A note that does not fit in what is left of a bar is cut: one piece fills the bar and the rest carries on into the next bars. Return the bars as lists of values; the last may be unfinished, but none is empty."""
def into_bars(notes: list[Length], size: int) -> list[list[int]] {
    bars: list[list[int]] = [];
    for note in notes {
        left = note.value;
        while left > 0 {
            if not bars or sum(bars[-1]) == size {
                bars.append([]);
            }
            piece = min(left, size - sum(bars[-1]));
            bars[-1].append(piece);
            left -= piece;
        }
    }
    return bars;
}

with entry {
    print(dotted(Length.HALF), fitting(5));
    print(into_bars([Length.HALF, Length.HALF, Length.EIGHTH], 12));
    # >>>HIDDEN
    print([dotted(n) for n in Length], fitting(8), fitting(1), fitting(40));
    print(into_bars([Length.EIGHTH, Length.WHOLE, Length.QUARTER, Length.EIGHTH], 6));
    print(into_bars([], 16), into_bars([Length.QUARTER, Length.EIGHTH, Length.HALF], 3));
    # <<<HIDDEN
}
