# >>>FILE id="river_basin_file" family="walkers" source="river_basin" instruction="Declare a node Stream with the fields name: str and discharge: int, and a walker Gauge with the field volume: int = 0. Gauge has the ability measure, on Stream entry, which adds the stream's discharge to the volume and then visits every node that has an edge into this stream."
node Stream {
    has name: str;
    has discharge: int;
}

walker Gauge {
    has volume: int = 0;
    can measure with Stream entry {
        self.volume += here.discharge;
        visit [<--];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    nile = Stream(name="Nile", discharge=200);
    blue = Stream(name="Blue", discharge=1500);
    blue ++> nile;
    Stream(name="White", discharge=870) ++> nile;
    Stream(name="Dinder", discharge=95) ++> blue;
    print((nile spawn Gauge()).volume, (blue spawn Gauge()).volume);
    print((Stream("Wadi", 0) spawn Gauge(volume=-4)).volume, blue.name, blue.discharge);
}
# <<<HIDDEN
