# >>>FILE id="conveyor_belts_file" family="edges" source="conveyor_belts" instruction="Declare a node Workcell with fields task: str and seconds: int, and an edge Belt with fields metres: int and speed: int. Declare a walker Crate with fields elapsed: int = 0 and steps: list[str] = [], and two abilities. process, on Workcell entry, adds the cell's seconds to elapsed, appends its task to steps and visits the outgoing Belt edges themselves. travel, on Belt entry, adds the belt's metres divided by its speed, rounded down, to elapsed."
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

    can process with Workcell entry {
        self.elapsed += here.seconds;
        self.steps.append(here.task);
        visit [edge ->:Belt:->];
    }

    can travel with Belt entry {
        self.elapsed += here.metres // here.speed;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    cut = Workcell(task="cut", seconds=10);
    weld = Workcell(task="weld", seconds=25);
    cut +>:Belt(metres=12, speed=5):+> weld;
    weld +>:Belt(metres=19, speed=4):+> Workcell(task="paint", seconds=40);
    weld ++> Workcell(task="scrap", seconds=99);
    for crate in [cut spawn Crate(), weld spawn Crate(elapsed=1000)] {
        print(crate.steps, crate.elapsed);
    }
}
# <<<HIDDEN
