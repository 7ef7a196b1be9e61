node Car {}

node Lorry {
    has axles: int;
}

walker Collector {
    has cash: int = 0;

    """Queue the lorries under the root first, and the cars after them."""
    can wave_in with Root entry {
        visit [-->[?:Lorry]];
        visit [-->[?:Car]];
    }

    """A car adds a flat 3 to the cash."""
    can charge_car with Car entry {
        self.cash += 3;
    }

    """Take in 5 for each of this lorry's axles."""
    can charge_lorry with Lorry entry {
        self.cash += 5 * here.axles;
    }

    """Print "till: N", where N is the cash so far."""
    can ring_up with Car | Lorry entry {
        print("till:", self.cash);
    }
}

with entry {
    root ++> [Car(), Lorry(axles=2)];
    root spawn Collector();
    # >>>HIDDEN
    root ++> [Lorry(axles=6), Car(), Lorry(axles=3)];
    print((root spawn Collector(cash=100)).cash);
    Car() spawn Collector(cash=1);
    # <<<HIDDEN
}
