node Locker {
    has owner: str;
    has items: list[str] = [];
}

walker Drop {
    has who: str;
    has item: str;

    """Visit the root's locker whose owner is the walker's who. If it is missing, attach such a locker to the root and visit that."""
    can locate with Root entry {
        visit [-->[?:Locker, owner == self.who]] else {
            visit here ++> Locker(owner=self.who);
        }
    }

    """Put the walker's item at the end of this locker's items."""
    can stow with Locker entry {
        here.items.append(self.item);
    }

    """On leaving, print this locker's owner and how many items it holds, separated by a space."""
    can shut with Locker exit {
        print(here.owner, len(here.items));
    }
}

"""Launch a Drop from the root that brings the item to the named person."""
def send(item: str, person: str) {
    root spawn Drop(who=person, item=item);
}

with entry {
    send("book", "Ida");
    send("lamp", "Ida");
    # >>>HIDDEN
    send("kite", "Omar");
    send("mug", "Ida");
    send("hat", "Bea");
    send("pen", "Omar");
    print([(k.owner, k.items) for k in [root-->]]);
    # <<<HIDDEN
}
