obj Amplifier {
    has volume: int = 5;
    has muted: bool = False;

    """Switch muted on if it is off, and off if it is on."""
    def toggle {
        self.muted = not self.muted;
    }

    """Move the volume by the given number of steps, which may be negative, keeping it between 0 and 11 inclusive."""
    def turn(steps: int) {
        self.volume = min(11, max(0, self.volume + steps));
    }

    """Return 0 when muted, and the volume otherwise."""
    def loudness -> int {
        return 0 if self.muted else self.volume;
    }
}

with entry {
    amp = Amplifier();
    amp.turn(3);
    print(amp.loudness());
    amp.toggle();
    print(amp.loudness());
    # >>>HIDDEN
    stack = Amplifier(volume=2, muted=True);
    for steps in [-7, 4, 20, -1, 0] {
        stack.turn(steps);
        stack.toggle();
        print(stack.volume, stack.muted, stack.loudness());
    }
    # <<<HIDDEN
}
