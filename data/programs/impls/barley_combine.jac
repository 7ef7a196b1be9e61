node Strip {
    has bushels: int;
}

walker Combine {
    has tank: int = 0;

    can start with Root entry;
    can reap with Strip entry;
    can finish with Root exit;
    def unload -> int;
}

"""Drive to every node the root points to."""
impl Combine.start with Root entry {
    visit [-->];
}

"""Add this strip's bushels to the tank."""
impl Combine.reap with Strip entry {
    self.tank += here.bushels;
}

"""Print "reaped" and the amount in the tank, separated by a space."""
impl Combine.finish with Root exit {
    print("reaped", self.tank);
}

"""Empty the tank and return what it held."""
impl Combine.unload -> int {
    grain = self.tank;
    self.tank = 0;
    return grain;
}

with entry {
    root ++> [Strip(40), Strip(25)];
    print((root spawn Combine()).unload());
    # >>>HIDDEN
    root ++> Strip(113);
    rig = root spawn Combine(tank=4);
    print(rig.unload(), rig.tank, rig.unload());
    # <<<HIDDEN
}
