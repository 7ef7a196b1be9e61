# >>>FILE id="sliding_tiles_file" family="collections" source="sliding_tiles" instruction="Write an obj TileRow with the field cells: list[int], without a default, and a method slide, with no parameters and returning int. It slides the tiles in cells to the left as in the game 2048, where zero is an empty cell: the gaps close; then, from the left, two equal neighbours merge into one tile of double the value, and a merged tile does not merge again. Cells is padded with zeros on the right to keep its length, and the method returns the sum of the tiles made by merging."
obj TileRow {
    has cells: list[int];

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
}
# <<<FILE
# >>>HIDDEN
with entry {
    for cells in [[], [0, 0], [8, 8, 8], [2, 0, 2, 4], [4, 2, 4], [16, 16, 0, 2, 2, 2, 2]] {
        row = TileRow(cells=cells);
        print(row.slide(), list(row.cells), row.slide(), row.cells);
    }
}
# <<<HIDDEN
