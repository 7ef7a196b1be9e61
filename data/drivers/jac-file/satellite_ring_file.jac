# >>>FILE id="satellite_ring_file" family="reports" source="satellite_ring" instruction="Declare a node Satellite with the fields callsign: str and relayed: int = 0. Write a function launch_ring(callsigns: list[str]) -> list[Satellite] that creates a satellite per callsign, connects each to the next and the last back to the first by plain edges, and returns them in order. Declare a walker Packet with the field hops: int and the ability bounce, on Satellite entry: with no hops left it reports the callsign and goes no further; otherwise it uses up one hop, adds one to the satellite's relayed count and visits the next satellite."
node Satellite {
    has callsign: str;
    has relayed: int = 0;
}

def launch_ring(callsigns: list[str]) -> list[Satellite] {
    ring = [Satellite(callsign=sign) for sign in callsigns];
    for (i, craft) in enumerate(ring) {
        craft ++> ring[(i + 1) % len(ring)];
    }
    return ring;
}

walker Packet {
    has hops: int;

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
# <<<FILE
# >>>HIDDEN
with entry {
    fleet = launch_ring(["Terra", "Aqua", "Aura", "Suomi"]);
    for (start, hops) in [(0, 0), (1, 1), (3, 6)] {
        packet = fleet[start] spawn Packet(hops=hops);
        print(packet.reports, packet.hops);
    }
    print([(s.callsign, s.relayed, [t.callsign for t in [s-->]]) for s in fleet]);
    print((launch_ring(["Hubble"])[0] spawn Packet(hops=2)).reports);
}
# <<<HIDDEN
