enum Phase { SOAK = 0, RINSE = 1, SPIN = 2, DONE = 3 }

obj Washer {
    has phase: Phase = Phase.SOAK;

    """Move on to the next phase, going from the last one back to the first."""
    def step {
        self.phase = Phase((self.phase.value + 1) % len(Phase));
    }

    """Return whether the washer is soaking or rinsing."""
    def has_water -> bool {
        return self.phase in [Phase.SOAK, Phase.RINSE];
    }

    """Jump straight to the done phase."""
    def cancel {
        self.phase = Phase.DONE;
    }

    """Return "open" in the done phase and "locked" in any other."""
    def door -> str {
        return "open" if self.phase == Phase.DONE else "locked";
    }
}

with entry {
    w = Washer();
    w.step();
    print(w.has_water(), w.door());
    w.cancel();
    # >>>HIDDEN
    for _ in range(5) {
        print(w.phase.name, w.has_water(), w.door());
        w.step();
    }
    spare = Washer(phase=Phase.SPIN);
    spare.cancel();
    w.cancel();
    print(spare.phase.name, w.phase.name);
    # <<<HIDDEN
}
