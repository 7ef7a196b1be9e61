obj Pulse {
    has beats: list[int];

    def record(bpm: int);
    def mean -> float;
    def above(limit: int) -> list[int];
    def swing -> int;
}

"""Append the bpm to the beats, but only if it is positive."""
impl Pulse.record(bpm: int) {
    if bpm > 0 {
        self.beats.append(bpm);
    }
}

"""Return the average of the beats."""
impl Pulse.mean -> float {
    return sum(self.beats) / len(self.beats);
}

"""Return the beats that exceed the limit, in their order."""
impl Pulse.above(limit: int) -> list[int] {
    return [b for b in self.beats if b > limit];
}

"""Return the gap between the highest and the lowest of the beats."""
impl Pulse.swing -> int {
    return max(self.beats) - min(self.beats);
}

with entry {
    p = Pulse([64]);
    p.record(90);
    print(p.mean(), p.above(70), p.swing());
    # >>>HIDDEN
    for bpm in [0, 131, -4, 1, 72] {
        p.record(bpm);
    }
    print(p.beats, p.mean(), p.above(72), p.above(200), p.swing());
    # <<<HIDDEN
}
