node Blossom {
    has nectar: int;
    has pollinated: bool = False;

    """Give all of this blossom's nectar to the visiting bee's load, leaving the blossom with none."""
    can offer with Bee entry {
        visitor.load += self.nectar;
        self.nectar = 0;
    }

    """As the bee leaves, this blossom becomes pollinated if the bee is dusted; otherwise nothing changes."""
    can set_seed with Bee exit {
        if visitor.dusted {
            self.pollinated = True;
        }
    }
}

walker Bee {
    has dusted: bool;
    has load: int = 0;

    """Fly on to those blossoms this one points to that hold more than 1 nectar."""
    can buzz with Blossom entry {
        visit [-->[?nectar > 1]];
    }
}

with entry {
    clover = Blossom(nectar=4);
    clover ++> Blossom(nectar=6);
    print((clover spawn Bee(dusted=True)).load, clover.pollinated);
    # >>>HIDDEN
    bed = [Blossom(nectar=n) for n in [3, 1, 2, 0, 9]];
    bed[0] ++> bed[1:4];
    bed[2] ++> bed[4];
    print((bed[0] spawn Bee(dusted=False, load=5)).load);
    print([(b.nectar, b.pollinated) for b in bed]);
    print((bed[1] spawn Bee(dusted=True)).load);
    bed[1] spawn Bee(dusted=False);
    print([(b.nectar, b.pollinated) for b in bed]);
    # <<<HIDDEN
}
