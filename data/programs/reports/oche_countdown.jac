node Throw {
    has points: int;
}

walker Scorer {
    has left: int;

    """When this throw's points exceed what is left, report "bust" and end the walk."""
    can bust with Throw entry {
        if here.points > self.left {
            report "bust";
            disengage;
        }
    }

    """Subtract this throw's points from what is left and report the remainder."""
    can chalk with Throw entry {
        self.left -= here.points;
        report self.left;
    }

    """Stop the walk when exactly 0 is left; otherwise visit the following throws."""
    can go_on with Throw entry {
        if self.left == 0 {
            disengage;
        }
        visit [-->];
    }
}

"""Spawn a Scorer with the target left on the first throw and return its final report."""
def outcome(first: Throw, target: int) -> any {
    return (first spawn Scorer(left=target)).reports[-1];
}

with entry {
    dart = Throw(points=20);
    dart ++> Throw(points=57);
    print(outcome(dart, 101));
    # >>>HIDDEN
    dart ++> Throw(points=3);
    for target in [19, 20, 21, 77, 80, 170] {
        print(outcome(dart, target));
    }
    # <<<HIDDEN
}
