node Router {
    has address: str;
}

edge Route {
    has prefix: str;
}

"""Add a Route edge with the given prefix from the router to the gateway, unless the router already has a Route edge to that gateway. Return whether an edge was added."""
def add_route(router: Router, gateway: Router, prefix: str) -> bool {
    if gateway in [router ->:Route:->] {
        return False;
    }
    router +>:Route(prefix=prefix):+> gateway;
    return True;
}

walker Packet {
    has target: str;
    has ttl: int = 3;

    """If this router's address is the target, print "delivered with ttl N" with the remaining ttl and stop. Otherwise, if the ttl is 0, print "expired at ADDRESS" with this router's address and stop. Otherwise consider the outgoing Route edges whose prefix the target starts with. If there are none, print "unroutable at ADDRESS", again with this router's address. If there are, lower the ttl by 1 and go on only to the router behind the longest such prefix. A router's prefixes are all different."""
    can forward with Router entry {
        if here.address == self.target {
            print(f"delivered with ttl {self.ttl}");
        } elif self.ttl == 0 {
            print(f"expired at {here.address}");
        } else {
            fits = [
                route.prefix
                for route in [edge here ->:Route:->]
                if self.target.startswith(route.prefix)
            ];
            if fits {
                longest = max(fits, key=len);
                self.ttl -= 1;
                visit [->:Route:prefix == longest:->];
            } else {
                print(f"unroutable at {here.address}");
            }
        }
    }
}

with entry {
    home = Router(address="10.0");
    isp = Router(address="20.1");
    print(add_route(home, isp, "2"));
    home spawn Packet(target="20.1");
    # >>>HIDDEN
    lab = Router(address="20.5");
    core = Router(address="30.0");
    print(add_route(home, isp, "20.1"), add_route(home, lab, "20.5"), add_route(home, core, ""));
    print(add_route(core, home, "4"), add_route(isp, core, "29"));
    for goal in ["20.5", "20.7", "10.0", "44.4", "29.9", "30.0"] {
        home spawn Packet(target=goal);
    }
    home spawn Packet(target="20.5", ttl=1);
    home spawn Packet(target="20.5", ttl=0);
    print([r.prefix for r in [edge home -->]]);
    # <<<HIDDEN
}
