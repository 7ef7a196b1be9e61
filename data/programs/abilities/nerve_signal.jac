node Neuron {
    has limit: int;
    has fired: bool = False;

    """Set fired to whether the visiting impulse's volts are at least this neuron's limit."""
    can react with Impulse entry {
        self.fired = visitor.volts >= self.limit;
    }

    """Raise this neuron's limit by 2 if it has fired."""
    can adapt with Impulse exit {
        if self.fired {
            self.limit += 2;
        }
    }
}

node Muscle {
    """Print one "*" for every full 10 volts of the visiting impulse, all on one line."""
    can twitch with Impulse entry {
        print("*" * (visitor.volts // 10));
    }
}

walker Impulse {
    has volts: int;

    """Travel to the muscles this neuron points to, and to no other kind of node."""
    can travel with Neuron entry {
        visit [-->[?:Muscle]];
    }
}

with entry {
    cell = Neuron(limit=20);
    cell ++> Muscle();
    cell spawn Impulse(volts=30);
    print(cell.fired, cell.limit);
    # >>>HIDDEN
    relay = Neuron(limit=5);
    cell ++> [relay, Muscle()];
    for v in [22, 23, 59] {
        cell spawn Impulse(volts=v);
        print(cell.fired, cell.limit, relay.fired);
    }
    # <<<HIDDEN
}
