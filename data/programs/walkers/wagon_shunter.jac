node Wagon {
    has tons: int;
}

walker Weigher {
    has heaviest: int = 0;

    """Keep the larger of heaviest and this wagon's tons in heaviest, then go on to the wagons it points to."""
    can weigh with Wagon entry {
        self.heaviest = max(self.heaviest, here.tons);
        visit [-->];
    }
}

walker Tipper {
    """Halve this wagon's tons, rounding down."""
    can tip with Wagon entry {
        here.tons //= 2;
    }

    """Visit the wagons this one points to that carry more than 10 tons."""
    can advance with Wagon entry {
        visit [-->[?:Wagon, tons > 10]];
    }
}

"""Run a Tipper from the head wagon, then a Weigher, and return the heaviest load that it found."""
def after_tipping(head: Wagon) -> int {
    head spawn Tipper();
    return (head spawn Weigher()).heaviest;
}

with entry {
    front = Wagon(tons=8);
    front ++> Wagon(tons=30);
    print(after_tipping(front));
    # >>>HIDDEN
    train = [Wagon(tons=t) for t in [41, 11, 10, 18]];
    train[0] ++> train[1] ++> train[2] ++> train[3];
    print(after_tipping(train[0]), [w.tons for w in train]);
    print(after_tipping(train[0]), [w.tons for w in train]);
    print((front spawn Weigher(heaviest=70)).heaviest);
    # <<<HIDDEN
}
