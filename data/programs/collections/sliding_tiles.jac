obj TileRow {
    has cells: list[int];

    """Return how many cells hold zero."""
    def blanks -> int {
        return self.cells.count(0);
    }

    """Slide the tiles to the left as in the game 2048, where zero is an empty cell. Close the gaps; then, from the left, two equal neighbours merge into one tile of double the value, and a merged tile does not merge again. Pad with zeros on the right to keep the length, and return the sum of the tiles made by merging."""
    def slide -> int {
        tiles = [cell for cell in self.cells if cell];
        packed: list[int] = [];
        points = 0;
        while tiles {
            tile = tiles.pop(0);
            if tiles and tiles[0] == tile {
                tile += tiles.pop(0);
                points += tile;
            }
            packed.append(tile);
        }
        self.cells = packed + [0] * (len(self.cells) - len(packed));
        return points;
    }

    """Reverse the order of the cells."""
    def mirror {
        self.cells.reverse();
    }
}

with entry {
    row = TileRow(cells=[2, 0, 2, 8]);
    print(row.slide(), row.blanks());
    row.mirror();
    print(row.cells);
    # >>>HIDDEN
    for cells in [[4, 4, 4, 4], [2, 2, 4, 0, 16], [0, 0, 0], [8, 2, 8], [0, 2, 2, 2], [32, 4, 0, 4, 8, 8]] {
        r = TileRow(cells=cells);
        print(r.slide(), r.cells, r.blanks());
        r.mirror();
        print(r.cells);
    }
    # <<<HIDDEN
}
