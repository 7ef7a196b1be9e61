node Course {
    has title: str;
    has allergens: list[str] = [];
}

walker Waiter {
    has avoid: str;

    can read_menu with Root entry {
        visit [-->[?:Course]];
    }

    """Report this course's title unless the thing to avoid is among its allergens."""
    can recommend with Course entry {
        if self.avoid not in here.allergens {
            report here.title;
        }
    }
}

walker Inspector {
    """Report the number of courses attached to the root, then visit them."""
    can walk_in with Root entry {
        report len([-->[?:Course]]);
        visit [-->[?:Course]];
    }

    """If this course has two or more allergens, report "TITLE: LIST", where LIST is its allergens in their own order joined by slashes, and halt the walk so that no later course is examined."""
    can object_to with Course entry {
        if len(here.allergens) >= 2 {
            report here.title + ": " + "/".join(here.allergens);
            disengage;
        }
    }
}

with entry {
    root ++> Course(title="sorbet");
    root ++> Course(title="satay", allergens=["peanut", "soy"]);
    root spawn Waiter(avoid="soy");
    root spawn Inspector();
    # >>>HIDDEN
    for old in [root-->] {
        del old;
    }
    root spawn Inspector();
    root ++> Course(title="omelette", allergens=["egg"]);
    root ++> Course(title="quiche", allergens=["wheat", "egg", "milk"]);
    root ++> Course(title="chowder", allergens=["milk", "clam"]);
    print((root spawn Inspector()).reports);
    print((root spawn Waiter(avoid="egg")).reports);
    print((root spawn Waiter(avoid="clam")).reports);
    # <<<HIDDEN
}
