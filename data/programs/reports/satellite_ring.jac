node Satellite {
    has callsign: str;
    has relayed: int = 0;
}

"""Create a satellite for each callsign, connect each to the next and the last back to the first, and return them as a list in order."""
def launch_ring(callsigns: list[str]) -> list[Satellite] {
    ring = [Satellite(callsign=sign) for sign in callsigns];
    for (i, craft) in enumerate(ring) {
        craft ++> ring[(i + 1) % len(ring)];
    }
    return ring;
}

walker Packet {
    has hops: int;

    """With no hops left, report this satellite's callsign and go no further. Otherwise use up one hop, add one to this satellite's relayed count and move to the next satellite."""
    can bounce with Satellite entry {
        if self.hops == 0 {
            report here.callsign;
        } else {
            self.hops -= 1;
            here.relayed += 1;
            visit [-->];
        }
    }
}

walker Deorbit {
    """Close the gap in the ring by connecting the satellite that points to this one to the satellite this one points to, then delete this satellite."""
    can burn_up with Satellite entry {
        [<--] ++> [-->];
        del here;
    }
}

with entry {
    trio = launch_ring(["Io", "Echo", "Luna"]);
    trio[0] spawn Packet(hops=4);
    trio[1] spawn Deorbit();
    trio[0] spawn Packet(hops=1);
    # >>>HIDDEN
    five = launch_ring(["a", "b", "c", "d", "e"]);
    print((five[3] spawn Packet(hops=7)).reports);
    five[2] spawn Packet(hops=0);
    five[0] spawn Deorbit();
    five[3] spawn Deorbit();
    five[1] spawn Packet(hops=5);
    print([(s.callsign, s.relayed, [t.callsign for t in [s-->]]) for s in [five[1], five[2], five[4]]]);
    launch_ring(["solo"])[0] spawn Packet(hops=3);
    # <<<HIDDEN
}
