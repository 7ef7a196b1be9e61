# >>>FILE id="volume_knob_file" family="objects" source="volume_knob" instruction="Write an obj Amplifier with the field volume: int = 5 and one method, turn(steps: int), with no return type, that moves the volume by the steps, which may be negative, keeping it between 0 and 11 inclusive."
obj Amplifier {
    has volume: int = 5;

    def turn(steps: int) {
        moved = self.volume + steps;
        self.volume = min(11, max(0, moved));
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    amp = Amplifier();
    for steps in [0, 2, 4, 1, -10, -1, -6, 3] {
        amp.turn(steps);
        print(amp.volume);
    }
}
# <<<HIDDEN
