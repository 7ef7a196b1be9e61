node Landing {
    has colour: str;
}

walker Painter {
    has paint: str;

    """Give this landing the walker's paint as its colour."""
    can brush with Landing entry {
        here.colour = self.paint;
    }

    """Visit the adjoining landings, in either direction, whose colour differs from the paint."""
    can spread with Landing entry {
        visit [<-->[?:Landing, colour != self.paint]];
    }
}

walker Viewer {
    """Print this landing's colour in capitals and visit the landings it points to."""
    can look with Landing entry {
        print(here.colour.upper());
        visit [-->];
    }
}

"""Spawn a Painter with "white" paint on the spot."""
def whitewash(spot: Landing) {
    spot spawn Painter(paint="white");
}

with entry {
    low = Landing(colour="red");
    low ++> Landing(colour="tan");
    whitewash(low);
    low spawn Viewer();
    # >>>HIDDEN
    steps = [Landing(colour=c) for c in ["blue", "pink", "grey", "white", "lime"]];
    steps[0] ++> steps[1] ++> steps[2] ++> steps[3] ++> steps[4];
    whitewash(steps[1]);
    steps[0] spawn Viewer();
    steps[4] spawn Painter(paint="gold");
    print([s.colour for s in steps]);
    # <<<HIDDEN
}
