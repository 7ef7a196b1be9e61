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

    """Visit the servers this switch points to whose version is below the latest, and after them the switches it points to whose uplink is true."""
    can fan_out with Switch entry {
        visit [-->[?:Server, version < self.latest]];
        visit [-->[?:Switch, uplink == True]];
    }

    """Set this server's version to the latest and append its host to the patched list."""
    can upgrade with Server entry {
        here.version = self.latest;
        self.patched.append(here.host);
    }
}

"""Return the lowest version among the servers two hops from the core, that is, behind a switch that the core points to. Return -1 if there are none."""
def oldest_behind(core: Switch) -> int {
    versions = [s.version for s in [core -->[?:Switch] -->[?:Server]]];
    return min(versions) if versions else -1;
}

with entry {
    core = Switch();
    leaf = Switch();
    core ++> leaf ++> Server(host="web", version=3);
    print(oldest_behind(core));
    print((core spawn Patcher(latest=5)).patched);
    # >>>HIDDEN
    dark = Switch(uplink=False);
    core ++> dark ++> Server(host="old", version=2);
    db = Server(host="db", version=1);
    core ++> db ++> Server(host="replica", version=0);
    leaf ++> [Server(host="api", version=7), Server(host="cdn", version=8), Switch()];
    print(oldest_behind(core), oldest_behind(leaf));
    print((core spawn Patcher(latest=7)).patched, db.version);
    print((dark spawn Patcher(latest=9)).patched, oldest_behind(core));
    # <<<HIDDEN
}
