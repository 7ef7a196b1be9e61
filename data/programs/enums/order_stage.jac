enum Stage { CART, PAID, SHIPPED, CANCELLED, RETURNED }

obj Purchase {
    has stage: Stage = Stage.CART;

    """Apply the event and return whether it was allowed. The event "pay" turns a cart into paid, "ship" turns paid into shipped, and "cancel" turns a cart or a paid purchase into cancelled but a shipped one into returned. Anything else leaves the stage alone and is not allowed."""
    def advance(event: str) -> bool {
        match (self.stage, event) {
            case [Stage.CART, "pay"]:
                self.stage = Stage.PAID;
            case [Stage.PAID, "ship"]:
                self.stage = Stage.SHIPPED;
            case [Stage.CART | Stage.PAID, "cancel"]:
                self.stage = Stage.CANCELLED;
            case [Stage.SHIPPED, "cancel"]:
                self.stage = Stage.RETURNED;
            case _:
                return False;
        }
        return True;
    }

    """Put the purchase back in the cart stage."""
    def reopen {
        self.stage = Stage.CART;
    }
}

"""Return how many of the purchases are in the given stage."""
def count_in(purchases: list[Purchase], stage: Stage) -> int {
    return len([p for p in purchases if p.stage == stage]);
}

with entry {
    lamp = Purchase();
    print(lamp.advance("pay"), lamp.stage.name);
    lamp.reopen();
    print(count_in([lamp, Purchase(stage=Stage.PAID)], Stage.CART));
    # >>>HIDDEN
    seen: list[Purchase] = [];
    for stage in Stage {
        for event in ["pay", "ship", "cancel", "wrap"] {
            p = Purchase(stage=stage);
            print(p.advance(event), p.stage.name);
            seen.append(p);
        }
    }
    print([count_in(seen, s) for s in Stage], count_in([], Stage.PAID));
    seen[-1].reopen();
    seen[9].reopen();
    print(seen[-1].stage.name, seen[9].stage.name);
    # <<<HIDDEN
}
