obj Grid {
    has rows: list[list[int]];

    """Return the values in the column with the given index, from top to bottom."""
    def column(index: int) -> list[int] {
        return [row[index] for row in self.rows];
    }

    """Return a list holding the sum of each row."""
    def row_sums -> list[int] {
        return [sum(row) for row in self.rows];
    }

    """Return all the values in clockwise spiral order, starting at the top left corner and heading right. The grid is rectangular, may have no rows, and must not be changed."""
    def spiral -> list[int] {
        order: list[int] = [];
        rest = self.rows;
        while rest {
            order.extend(rest[0]);
            rest = list(zip(*rest[1:]));
            rest.reverse();
        }
        return order;
    }
}

with entry {
    grid = Grid(rows=[[1, 2, 3], [4, 5, 6]]);
    print(grid.column(1), grid.row_sums());
    print(grid.spiral());
    # >>>HIDDEN
    big = Grid(rows=[[7, -2, 0, 9], [3, 8, 1, 4], [6, 5, 11, 2], [10, 12, 13, 14]]);
    print(big.spiral(), big.column(0), big.column(3), big.row_sums());
    for g in [Grid(rows=[]), Grid(rows=[[4], [9], [2]]), Grid(rows=[[5, 1]])] {
        print(g.spiral(), g.column(0), g.row_sums());
    }
    # <<<HIDDEN
}
