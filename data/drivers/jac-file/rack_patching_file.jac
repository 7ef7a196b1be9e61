# >>>FILE id="rack_patching_file" family="filters" source="rack_patching" instruction="Declare a node Switch with a field uplink: bool = True, and a node Server with fields host: str and version: int. Declare a walker Patcher with fields latest: int and patched: list[str] = [], and two abilities. fan_out, on Switch entry, visits the servers the switch points to whose version is below latest, and after them the switches it points to whose uplink is true. upgrade, on Server entry, sets the server's version to latest and appends its host to patched, and visits nothing."
node Switch {
    has uplink: bool = True;
}

node Server {
    has host: str;
    has version: int;
}

walker Patcher {
    has latest: int;
    has patched: list[str] = [];

    can fan_out with Switch entry {
        visit [-->[?:Server, version < self.latest]];
        visit [-->[?:Switch, uplink == True]];
    }

    can upgrade with Server entry {
        here.version = self.latest;
        self.patched.append(here.host);
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    core = Switch();
    dark = Switch(uplink=False);
    hosts = [Server(host=h, version=v) for (h, v) in [("web", 3), ("api", 7), ("cdn", 8), ("old", 2), ("db", 1), ("replica", 0)]];
    core ++> Switch() ++> hosts[:3];
    core ++> dark ++> hosts[3];
    core ++> hosts[4] ++> hosts[5];
    print((core spawn Patcher(latest=7)).patched, [s.version for s in hosts]);
    print((dark spawn Patcher(latest=9)).patched);
}
# <<<HIDDEN
