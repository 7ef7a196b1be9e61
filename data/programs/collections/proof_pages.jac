obj Proof {
    has pages: int;
    has read: set[int] = set();

    """Add the page to the read ones, but only if it lies between 1 and the page count inclusive."""
    def mark(page: int) {
        if 1 <= page <= self.pages {
            self.read.add(page);
        }
    }

    """Take the page out of the read ones; it is no error if it was not among them."""
    def reopen(page: int) {
        self.read.discard(page);
    }

    """List in rising order the page numbers, from 1 to the page count, that have not been read."""
    def pending -> list[int] {
        return [p for p in range(1, self.pages + 1) if p not in self.read];
    }

    """Tell whether every page of the chapter has been read."""
    def covers(chapter: list[int]) -> bool {
        return all([p in self.read for p in chapter]);
    }
}

with entry {
    proof = Proof(pages=4, read={1, 2});
    proof.mark(3);
    proof.reopen(1);
    print(proof.pending(), proof.covers([2, 3]));
    # >>>HIDDEN
    galley = Proof(pages=6);
    print(galley.pending(), galley.covers([]), galley.covers([2]));
    for n in [0, 1, 6, 7, 4, 4] {
        galley.mark(n);
    }
    galley.reopen(4);
    galley.reopen(2);
    print(sorted(galley.read), galley.pending(), galley.covers([1, 6]), galley.covers([1, 4]));
    # <<<HIDDEN
}
