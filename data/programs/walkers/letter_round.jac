node House {
    has letters: int = 0;
}

walker Postie {
    has bag: int;

    """Visit every node that the root points to."""
    can set_out with Root entry {
        visit [-->];
    }

    """If the bag is not empty, move one letter from it to this house."""
    can deliver with House entry {
        if self.bag > 0 {
            self.bag -= 1;
            here.letters += 1;
        }
    }
}

"""Attach a new house without letters to the root."""
def build_house() {
    root ++> House();
}

"""Start a Postie at the root with that many letters in the bag and return how many come back."""
def undelivered(count: int) -> int {
    postie = root spawn Postie(bag=count);
    return postie.bag;
}

with entry {
    build_house();
    print(undelivered(3));
    # >>>HIDDEN
    root ++> House(letters=5);
    build_house();
    print(undelivered(2), undelivered(0), undelivered(9), undelivered(1));
    print([h.letters for h in [root-->]]);
    # <<<HIDDEN
}
