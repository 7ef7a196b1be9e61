obj Kanban {
    has part: str;
    has on_hand: int;
    has trigger: int;
    has on_order: int = 0;

    def position -> int;
    def consume(units: int) -> bool;
    def receive;
}

"""Return the units on hand plus the units on order."""
impl Kanban.position -> int {
    return self.on_hand + self.on_order;
}

"""If fewer than the units are on hand, raise a ValueError with the message "starved of " and the part. Otherwise take them from the stock on hand. If the position is then at or below the trigger, put 24 more on order. Return whether an order was placed."""
impl Kanban.consume(units: int) -> bool {
    if units > self.on_hand {
        raise ValueError("starved of " + self.part);
    }
    self.on_hand -= units;
    low = self.position() <= self.trigger;
    if low {
        self.on_order += 24;
    }
    return low;
}

"""Move everything on order into the stock on hand."""
impl Kanban.receive {
    self.on_hand += self.on_order;
    self.on_order = 0;
}

with entry {
    clips = Kanban(part="clips", on_hand=12, trigger=5);
    print(clips.consume(9), clips.position());
    clips.receive();
    print(clips.on_hand);
    # >>>HIDDEN
    seals = Kanban(part="seals", on_hand=60, trigger=40);
    print([seals.consume(n) for n in [19, 1, 10, 30]], seals.position(), seals.on_order);
    try {
        seals.consume(1);
    } except ValueError as problem {
        print(problem);
    }
    seals.receive();
    print(seals.on_hand, seals.on_order, clips.position());
    # <<<HIDDEN
}
