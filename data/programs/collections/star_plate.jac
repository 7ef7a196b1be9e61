"""Return a grid with the given numbers of rows and columns, filled with zeros. Each row is a list of its own."""
def blank(rows: int, cols: int) -> list[list[int]] {
    return [[0] * cols for _ in range(rows)];
}

"""Raise by one the cell at the spot, which is a pair of row and column."""
def expose(plate: list[list[int]], spot: tuple[int, int]) {
    (row, col) = spot;
    plate[row][col] += 1;
}

"""Return the largest value of each row."""
def peaks(plate: list[list[int]]) -> list[int] {
    return [max(row) for row in plate];
}

"""Return a copy of the plate with every row reversed."""
def mirror(plate: list[list[int]]) -> list[list[int]] {
    return [row[::-1] for row in plate];
}

with entry {
    sky = blank(2, 3);
    expose(sky, (1, 0));
    print(peaks(sky), mirror(sky));
    # >>>HIDDEN
    deep = [[4, 9, 2], [7, 1, 3], [0, 5, 6]];
    expose(deep, (0, 2));
    expose(deep, (2, 1));
    expose(deep, (0, 2));
    print(peaks(deep), mirror(deep), deep);
    print(blank(3, 1), blank(0, 4), blank(1, 2), peaks([]), mirror([[8, 1]]));
    # <<<HIDDEN
}
