node Laptop {}

node AccessPoint {
    has ssid: str;
    has channel: int;
}

edge Hears {
    has dbm: int;
}

"""Return the access points that the laptop hears over Hears edges stronger than -70 dbm, in connection order."""
def usable(laptop: Laptop) -> list[AccessPoint] {
    return [laptop ->:Hears:dbm > -70:->];
}

"""Return whichever of the channels 1, 6 and 11 is least crowded, the lowest on a tie. A channel's crowd is the number of usable access points whose channel is at most 2 away from it."""
def quiet_channel(laptop: Laptop) -> int {
    crowd: dict[int, int] = {};
    for option in [1, 6, 11] {
        crowd[option] = len(usable(laptop)[?channel >= option - 2, channel <= option + 2]);
    }
    return min(crowd, key=crowd.get);
}

"""Move every access point with the given network name as its ssid that the laptop has a Hears edge to onto the new channel."""
def rechannel(laptop: Laptop, network: str, new_channel: int) {
    [laptop ->:Hears:->[?ssid == network]](=channel=new_channel);
}

with entry {
    laptop = Laptop();
    laptop +>:Hears(dbm=-50):+> AccessPoint(ssid="cafe", channel=1);
    print(len(usable(laptop)), quiet_channel(laptop));
    rechannel(laptop, "cafe", 6);
    print(quiet_channel(laptop));
    # >>>HIDDEN
    laptop +>:Hears(dbm=-70):+> AccessPoint(ssid="far", channel=11);
    laptop +>:Hears(dbm=-69):+> AccessPoint(ssid="flat", channel=1);
    print([a.ssid for a in usable(laptop)], quiet_channel(laptop));
    for c in [3, 4, 8, 9] {
        rechannel(laptop, "cafe", c);
        print(quiet_channel(laptop));
    }
    laptop +>:Hears(dbm=-20):+> AccessPoint(ssid="cafe", channel=13);
    rechannel(laptop, "flat", 4);
    print(quiet_channel(laptop));
    rechannel(laptop, "cafe", 2);
    print([a.channel for a in [laptop -->]], quiet_channel(laptop), usable(Laptop()));
    # <<<HIDDEN
}
