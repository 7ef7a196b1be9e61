"""Return the set of toppings that are on both pizzas."""
def shared(a: set[str], b: set[str]) -> set[str] {
    return a & b;
}

"""Return the toppings that are wanted but not stocked, in alphabetical order."""
def to_buy(stocked: set[str], wanted: set[str]) -> list[str] {
    return sorted(wanted - stocked);
}

"""Tell whether the pizza has none of the disliked toppings."""
def suits(pizza: set[str], disliked: set[str]) -> bool {
    return pizza.isdisjoint(disliked);
}

"""Count the different toppings used across all the pizzas."""
def variety(pizzas: list[set[str]]) -> int {
    used: set[str] = set();
    for pizza in pizzas {
        used.update(pizza);
    }
    return len(used);
}

with entry {
    p = {"ham", "egg"};
    q = {"ham", "kale"};
    print(shared(p, q), to_buy(p, q), suits(p, q), variety([p, q]));
    # >>>HIDDEN
    r = {"olive", "egg", "ham", "basil", "tuna"};
    for (x, y) in [(p, r), (r, q), (p, {"corn"}), (set(), q), (r, r)] {
        print(sorted(shared(x, y)), to_buy(x, y), suits(x, y), variety([x, y]));
    }
    print(variety([]), variety([p, q, r]));
    # <<<HIDDEN
}
