node Halt {
    has name: str;
}

walker Outbound {
    """Print this halt's name, then move on to the halts it points to."""
    can call_at with Halt entry {
        print(here.name);
        visit [-->];
    }
}

walker Inbound {
    has calls: int = 0;

    """Count one more call."""
    can open_doors with Halt entry {
        self.calls += 1;
    }

    """Go to the halts that point to this one."""
    can head_back with Halt entry {
        visit [<--];
    }
}

"""Send an Inbound walker from the halt and return its number of calls."""
def calls_home(halt: Halt) -> int {
    return (halt spawn Inbound()).calls;
}

with entry {
    zoo = Halt(name="Zoo");
    zoo ++> Halt(name="Pier");
    zoo spawn Outbound();
    print(calls_home(zoo));
    # >>>HIDDEN
    mint = Halt(name="Mint");
    dome = Halt(name="Dome");
    dome ++> mint ++> zoo;
    mint ++> Halt(name="Spa");
    dome spawn Outbound();
    print(calls_home(zoo), calls_home(mint), calls_home(dome));
    print((zoo spawn Inbound(calls=10)).calls);
    # <<<HIDDEN
}
