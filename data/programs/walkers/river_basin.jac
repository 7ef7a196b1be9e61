node Stream {
    has name: str;
    has discharge: int;
}

walker Gauge {
    has volume: int = 0;

    """Add this stream's discharge to the volume, then move upstream to every stream that has an edge into this one."""
    can measure with Stream entry {
        self.volume += here.discharge;
        visit [<--];
    }
}

walker Raft {
    """Print "passing NAME" with this stream's name, then follow the outgoing edges."""
    can drift with Stream entry {
        print(f"passing {here.name}");
        visit [-->];
    }
}

"""Spawn a new Gauge on the mouth and return the volume it ends with."""
def basin_volume(mouth: Stream) -> int {
    return (mouth spawn Gauge()).volume;
}

with entry {
    rhine = Stream(name="Rhine", discharge=900);
    aare = Stream(name="Aare", discharge=560);
    aare ++> rhine;
    aare spawn Raft();
    print(basin_volume(rhine));
    # >>>HIDDEN
    reuss = Stream(name="Reuss", discharge=140);
    reuss ++> aare;
    Stream(name="Mosel", discharge=315) ++> rhine;
    Stream(name="Wadi", discharge=0) ++> reuss;
    reuss spawn Raft();
    rhine spawn Raft();
    print(basin_volume(rhine), basin_volume(aare), basin_volume(reuss));
    print((aare spawn Gauge(volume=-50)).volume);
    # <<<HIDDEN
}
