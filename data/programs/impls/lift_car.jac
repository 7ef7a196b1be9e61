obj Lift {
    has floor: int = 0;
    has rising: bool = True;
    has calls: list[int] = [];

    def press(button: int);
    def distance_to(level: int) -> int;
    def serve -> int | None;
}

"""Append the button to the calls, unless it is already there or is the current floor."""
impl Lift.press(button: int) {
    if button != self.floor and button not in self.calls {
        self.calls.append(button);
    }
}

"""Return how many floors the level is from the current floor, never negative."""
impl Lift.distance_to(level: int) -> int {
    return abs(level - self.floor);
}

"""Return None if there are no calls. Otherwise move to the nearest called floor in the direction of travel, which is upwards while rising. If no call lies that way, first reverse the direction. Remove the served call and return the new floor."""
impl Lift.serve -> int | None {
    if not self.calls {
        return None;
    }
    ahead = [c for c in self.calls if (c > self.floor) == self.rising];
    if not ahead {
        self.rising = not self.rising;
        ahead = self.calls;
    }
    self.floor = min(ahead, key=self.distance_to);
    self.calls.remove(self.floor);
    return self.floor;
}

with entry {
    lift = Lift();
    lift.press(6);
    lift.press(2);
    print(lift.serve(), lift.distance_to(6));
    # >>>HIDDEN
    for b in [1, 2, 6, -2, 9, 1] {
        lift.press(b);
    }
    print(lift.calls, lift.distance_to(-2), lift.distance_to(2));
    print([lift.serve() for _ in range(3)], lift.rising);
    lift.press(3);
    print([lift.serve() for _ in range(3)], lift.rising, lift.floor);
    # <<<HIDDEN
}
