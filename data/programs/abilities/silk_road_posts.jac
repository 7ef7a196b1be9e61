node Post {
    has country: str;

    """Stamp the passport: append this post's country to the trader's stamps, unless it is already the most recent stamp."""
    can stamp with Trader entry {
        if visitor.stamps[-1:] != [self.country] {
            visitor.stamps.append(self.country);
        }
    }
}

node Customs(Post) {
    has percent: int;
    has takings: int = 0;

    """Take this post's percentage of the trader's silk, rounded down, from the trader and add it to the takings."""
    can levy with Trader entry {
        duty = visitor.silk * self.percent // 100;
        visitor.silk -= duty;
        self.takings += duty;
    }
}

walker Trader {
    has silk: int;
    has stamps: list[str] = [];

    can trek with Post entry {
        visit [-->];
    }
}

walker Smuggler(Trader) {
    """Of the posts this one points to, go only to those that are not customs posts; if there is no such post, go to all of them after all."""
    override can trek with Post entry {
        visit [p for p in [-->] if not isinstance(p, Customs)] else {
            visit [-->];
        }
    }
}

with entry {
    xian = Post(country="China");
    toll = Customs(country="Persia", percent=10);
    xian ++> [toll, Post(country="Tibet")];
    for trader in [Trader(silk=95), Smuggler(silk=95)] {
        xian spawn trader;
        print(trader.silk, trader.stamps);
    }
    # >>>HIDDEN
    merv = Post(country="Persia");
    gate = Customs(country="Rome", percent=33);
    toll ++> merv ++> gate ++> [Customs(country="Rome", percent=50), Post(country="Persia")];
    for trader in [Trader(silk=1000), Smuggler(silk=777)] {
        toll spawn trader;
        print(trader.silk, trader.stamps, toll.takings, gate.takings);
    }
    # <<<HIDDEN
}
