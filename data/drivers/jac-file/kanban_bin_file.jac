# >>>FILE id="kanban_bin_file" family="impls" source="kanban_bin" instruction="Declare an obj Kanban with fields on_hand: int, trigger: int and on_order: int = 0, and two methods. consume(units: int) -> bool raises a ValueError if fewer than the units are on hand, changing nothing. Otherwise it takes them from on_hand and, if on_hand plus on_order is then at or below the trigger, puts 24 more on order; it returns whether it ordered. receive(), with no return type, moves everything on order into on_hand."
obj Kanban {
    has on_hand: int;
    has trigger: int;
    has on_order: int = 0;

    def consume(units: int) -> bool;
    def receive;
}

impl Kanban.consume(units: int) -> bool {
    if units > self.on_hand {
        raise ValueError();
    }
    self.on_hand -= units;
    low = self.on_hand + self.on_order <= self.trigger;
    if low {
        self.on_order += 24;
    }
    return low;
}

impl Kanban.receive {
    self.on_hand += self.on_order;
    self.on_order = 0;
}
# <<<FILE
# >>>HIDDEN
with entry {
    seals = Kanban(on_hand=60, trigger=40);
    print([seals.consume(n) for n in [19, 1, 10, 30]], seals.on_hand, seals.on_order);
    try {
        seals.consume(1);
    } except ValueError {
        print("starved", seals.on_hand);
    }
    seals.receive();
    print(seals.consume(9), seals.on_hand, seals.on_order);
    seals.receive();
    print(seals.on_hand, seals.on_order);
}
# <<<HIDDEN
