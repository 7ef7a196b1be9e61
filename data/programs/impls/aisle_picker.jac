node Shelf {
    has code: str;
    has stock: dict[str, int];

    def take(item: str, wanted: int) -> int;
}

walker Picker {
    has order: dict[str, int];
    has capacity: int;

    can pick with Shelf entry;
    def outstanding -> int;
}

"""Remove as many of the wanted units of the item as this shelf has in stock, and return how many that was. An item the shelf does not list gives 0 and is not added; one that runs out stays listed with 0."""
impl Shelf.take(item: str, wanted: int) -> int {
    if item not in self.stock {
        return 0;
    }
    given = min(wanted, self.stock[item]);
    self.stock[item] -= given;
    return given;
}

"""Go through the order's items alphabetically, taking from this shelf as many of each as are still ordered and fit in the remaining capacity. Lower the order and the capacity by what was taken, and remove an item from the order when it reaches 0. If anything was taken, print the shelf's code, ": " and the picks such as "3 bolt" (items of which none were taken are left out) joined by ", ". Then, if the order is empty, print "complete" and end the walk; otherwise, if no capacity is left, print "cart full" and end the walk; otherwise visit the next shelves."""
impl Picker.pick with Shelf entry {
    picks: list[str] = [];
    for item in sorted(self.order) {
        got = here.take(item, min(self.order[item], self.capacity));
        if got == 0 {
            continue;
        }
        picks.append(f"{got} {item}");
        self.capacity -= got;
        self.order[item] -= got;
        if self.order[item] == 0 {
            self.order.pop(item);
        }
    }
    if picks {
        print(f"{here.code}: " + ", ".join(picks));
    }
    if not self.order or self.capacity == 0 {
        print("cart full" if self.order else "complete");
        disengage;
    }
    visit [-->];
}

"""Return the total number of units still in the order."""
impl Picker.outstanding -> int {
    return sum(self.order.values());
}

with entry {
    first = Shelf(code="S1", stock={"bolt": 5});
    first ++> Shelf(code="S2", stock={"hinge": 9, "bolt": 9});
    print((first spawn Picker(order={"bolt": 3, "rivet": 1}, capacity=10)).outstanding());
    # >>>HIDDEN
    first ++> Shelf(code="S3", stock={"rivet": 4, "hinge": 2});
    print((first spawn Picker(order={"hinge": 2, "bolt": 3}, capacity=5)).outstanding(), first.stock);
    cart = first spawn Picker(order={"rivet": 2, "hinge": 6, "bolt": 2}, capacity=4);
    print(cart.order, cart.outstanding());
    cart = first spawn Picker(order={"rivet": 1, "hinge": 6}, capacity=8);
    print(cart.capacity, cart.outstanding(), [s.stock for s in [first -->]]);
    print(first.take("glue", 2), first.stock);
    print((first spawn Picker(order={"axle": 1, "bolt": 2}, capacity=3)).order);
    # <<<HIDDEN
}
