node Chapter {
    has pages: int;
}

walker Pager {
    has page: int = 1;

    """Print "starts on N" with the current page, advance the page by this chapter's pages, and go on to the chapters it points to."""
    can turn with Chapter entry {
        print(f"starts on {self.page}");
        self.page += here.pages;
        visit [-->];
    }
}

"""Connect the last chapter to a new one of the given length and return the new one."""
def follow(last: Chapter, pages: int) -> Chapter {
    added = Chapter(pages=pages);
    last ++> added;
    return added;
}

"""Spawn a Pager on the chapter, beginning at the given page."""
def paginate(first: Chapter, page: int) {
    first spawn Pager(page=page);
}

"""Spawn a default Pager on the chapter and return one less than the page it ends on."""
def last_page(first: Chapter) -> int {
    return (first spawn Pager()).page - 1;
}

with entry {
    one = Chapter(pages=12);
    two = follow(one, 8);
    paginate(one, 5);
    print(last_page(two));
    # >>>HIDDEN
    three = follow(two, 30);
    print(three.pages, follow(three, 1).pages, last_page(one), last_page(three));
    paginate(two, 100);
    # <<<HIDDEN
}
