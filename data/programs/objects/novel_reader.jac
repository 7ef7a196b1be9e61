obj Novel {
    has title: str;
    has chapters: list[int];
    has starts: list[int] by postinit;
    has pages: int by postinit;

    """The chapters hold their page counts, and the first chapter begins on page 1. Set starts to the list of the chapters' first pages, and pages to the total page count."""
    def postinit {
        self.starts = [];
        self.pages = 0;
        for length in self.chapters {
            self.starts.append(self.pages + 1);
            self.pages += length;
        }
    }

    """Return the number of the chapter that holds the page, counting chapters from 1, or None if the page lies outside the book. Starts holds each chapter's first page."""
    def chapter_of(page: int) -> int | None {
        if page < 1 or page > self.pages {
            return None;
        }
        return len([start for start in self.starts if start <= page]);
    }

    """Return the title in upper case."""
    def spine -> str {
        return self.title.upper();
    }
}

with entry {
    book = Novel(title="Emma", chapters=[10, 25, 5]);
    print(book.spine(), book.starts, book.pages);
    print(book.chapter_of(20));
    # >>>HIDDEN
    thin = Novel(title="the Pearl 2", chapters=[3, 1, 4, 2]);
    print(thin.spine(), thin.starts, thin.pages, [thin.chapter_of(p) for p in range(-1, 13)]);
    blank = Novel(title="Notes", chapters=[]);
    print(blank.spine(), blank.starts, blank.pages, blank.chapter_of(1));
    # <<<HIDDEN
}
