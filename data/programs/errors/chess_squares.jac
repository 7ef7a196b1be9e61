obj OffBoard(Exception) {
    has square: str;

    """Return the square followed by a space and the words "is off the board"."""
    def explain -> str {
        return self.square + " is off the board";
    }
}

"""Return the column and row of a chess square as a tuple, both counted from 0, so that c1 gives 2 and 0. Unless the text is exactly one letter from a to h followed by one digit from 1 to 8, raise the off-board error holding the text."""
def locate(square: str) -> tuple[int, int] {
    try {
        (file, rank) = square;
        return ("abcdefgh".index(file), "12345678".index(rank));
    } except ValueError {
        raise OffBoard(square=square);
    }
}

"""Check a knight's route and return a verdict. Locate all the squares first; if one is off the board, return that error's explanation. Otherwise return the first step that is not a knight's move, in the form "illegal a1-a2", or, if there is none, the word "legal"."""
def judge_route(route: list[str]) -> str {
    try {
        spots = [locate(square) for square in route];
    } except OffBoard as stray {
        return stray.explain();
    }
    for i in range(1, len(spots)) {
        across = spots[i][0] - spots[i - 1][0];
        up = spots[i][1] - spots[i - 1][1];
        if abs(across * up) != 2 {
            return f"illegal {route[i - 1]}-{route[i]}";
        }
    }
    return "legal";
}

with entry {
    print(locate("e4"), judge_route(["g1", "f3", "e5"]));
    print(judge_route(["b1", "z3"]));
    # >>>HIDDEN
    print(locate("a1"), locate("h8"), locate("b7"));
    for route in [[], ["d4"], ["a1", "c2", "c4", "h8"], ["h8", "g7"], ["a1", "a2", "a9"], ["a10"], ["c"], ["B2"], ["d5", "b4", "a6", "c7", "d5"], ["e2", "f4", "f4"]] {
        print(judge_route(route));
    }
    # <<<HIDDEN
}
