node Camp {
    has name: str;
    has altitude: int;
}

walker Climber {
    has reach: int;
    has gained: int = 0;

    """Return whether the goal lies strictly higher than the base, and by no more than the climber's reach."""
    def within_reach(base: Camp, goal: Camp) -> bool {
        return 0 < goal.altitude - base.altitude <= self.reach;
    }

    """Among the camps this one points to that are within reach, choose the highest; on a tie, the one attached first. Print "HERE -> NEXT" with the two names, add the altitude difference to the gained total and move to that camp alone. If none is within reach, print "bivouac at NAME" for this camp instead."""
    can ascend with Camp entry {
        best: Camp | None = None;
        for camp in [-->] {
            if self.within_reach(here, camp) and (best is None or camp.altitude > best.altitude) {
                best = camp;
            }
        }
        if best is None {
            print(f"bivouac at {here.name}");
        } else {
            print(f"{here.name} -> {best.name}");
            self.gained += best.altitude - here.altitude;
            visit best;
        }
    }
}

"""Return a list with, for each reach in order, the height gained by a new Climber of that reach spawned on the start camp."""
def compare_climbers(start: Camp, reaches: list[int]) -> list[int] {
    return [(start spawn Climber(reach=r)).gained for r in reaches];
}

with entry {
    valley = Camp(name="valley", altitude=1000);
    hut = Camp(name="hut", altitude=1600);
    valley ++> [hut, Camp(name="peak", altitude=3000)];
    print(compare_climbers(valley, [800]));
    # >>>HIDDEN
    col = Camp(name="col", altitude=2100);
    hut ++> [Camp(name="ledge", altitude=1601), col, Camp(name="spur", altitude=2100), valley];
    col ++> Camp(name="saddle", altitude=2100);
    print(compare_climbers(valley, [599, 600, 2000]));
    print(compare_climbers(hut, [1, 499]), compare_climbers(col, []));
    # <<<HIDDEN
}
