node Workcell {
    has task: str;
    has seconds: int;
}

edge Belt {
    has metres: int;
    has speed: int;
}

walker Crate {
    has elapsed: int = 0;
    has steps: list[str] = [];

    """Add the cell's seconds to the elapsed time and append its task to the steps. Then visit the outgoing Belt edges themselves, not just the cells behind them."""
    can process with Workcell entry {
        self.elapsed += here.seconds;
        self.steps.append(here.task);
        visit [edge ->:Belt:->];
    }

    """Add the time spent on this belt to the elapsed time: its metres divided by its speed, rounded down."""
    can travel with Belt entry {
        self.elapsed += here.metres // here.speed;
    }
}

"""Set the speed of every Belt edge leaving the cell to the given speed."""
def retune(cell: Workcell, pace: int) {
    [edge cell ->:Belt:->](=speed=pace);
}

with entry {
    cut = Workcell(task="cut", seconds=10);
    weld = Workcell(task="weld", seconds=25);
    cut +>:Belt(metres=12, speed=2):+> weld;
    retune(cut, 3);
    crate = cut spawn Crate();
    print(crate.steps, crate.elapsed);
    # >>>HIDDEN
    weld +>:Belt(metres=19, speed=4):+> Workcell(task="paint", seconds=40);
    weld +>:Belt(metres=30, speed=7):+> Workcell(task="stamp", seconds=3);
    weld ++> Workcell(task="scrap", seconds=99);
    crate = cut spawn Crate(elapsed=1);
    print(crate.steps, crate.elapsed);
    retune(weld, 10);
    print((weld spawn Crate()).elapsed, (cut spawn Crate()).elapsed);
    # <<<HIDDEN
}
