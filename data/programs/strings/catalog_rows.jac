obj RowReader {
    has separator: str = ",";

    """Return whether the line starts with a hash sign once leading whitespace is ignored."""
    def is_comment(line: str) -> bool {
        return line.lstrip().startswith("#");
    }

    """Return the cells joined by the separator."""
    def joined(cells: list[str]) -> str {
        return self.separator.join(cells);
    }

    """Split the line into cells at the separator. A single quote opens or closes a quoted stretch and is dropped; within such a stretch the separator is ordinary text, and two single quotes in a row stand for one literal quote. Spaces and empty cells are kept, so an empty line gives one empty cell."""
    def cells_of(line: str) -> list[str] {
        cells = [""];
        quoted = False;
        i = 0;
        while i < len(line) {
            ch = line[i];
            if quoted and line.startswith("''", i) {
                cells[-1] += ch;
                i += 1;
            } elif ch == "'" {
                quoted = not quoted;
            } elif ch == self.separator and not quoted {
                cells.append("");
            } else {
                cells[-1] += ch;
            }
            i += 1;
        }
        return cells;
    }
}

with entry {
    reader = RowReader();
    print(reader.is_comment("# paintings"));
    print(reader.cells_of("Monet,'Rouen, noon',1894"));
    print(reader.joined(["oil", "canvas"]));
    # >>>HIDDEN
    semi = RowReader(separator=";");
    for line in ["", "  # a;b", "lot #4; x,y;;", "'Whistler''s; Mother';'';z", "a;b;'c''';d'e;f'g"] {
        print(semi.is_comment(line), semi.cells_of(line), semi.joined(semi.cells_of(line)));
    }
    # <<<HIDDEN
}
