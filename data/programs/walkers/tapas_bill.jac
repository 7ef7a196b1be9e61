node Plate {
    has euros: int;
}

walker Waiter {
    has bill: int = 0;

    """Visit every node that the root points to."""
    can start with Root entry {
        visit [-->];
    }

    """Add this plate's euros to the bill."""
    can charge with Plate entry {
        self.bill += here.euros;
    }
}

"""Attach a new plate to the root for each of the prices."""
def order(prices: list[int]) {
    for price in prices {
        root ++> Plate(euros=price);
    }
}

"""Spawn a Waiter on the root with the cover charge as its starting bill and return its final bill."""
def settle(cover: int) -> int {
    return (root spawn Waiter(bill=cover)).bill;
}

with entry {
    order([4, 7]);
    print(settle(2));
    # >>>HIDDEN
    order([]);
    print(settle(0));
    order([12, 3, 3]);
    print(settle(5), [p.euros for p in [root-->]]);
    # <<<HIDDEN
}
