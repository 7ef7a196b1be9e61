# >>>FILE id="silk_road_posts_file" family="abilities" source="silk_road_posts" instruction="Declare a node Post with the field country: str. Declare a node Customs that inherits from Post, with the fields percent: int and takings: int = 0 and the ability levy, on Trader entry, which takes that percentage of the visiting trader's silk, rounded down, from the trader and adds it to the takings. Declare a walker Trader with the field silk: int and the ability trek, on Post entry, which visits the nodes the post points to."
node Post {
    has country: str;
}

node Customs(Post) {
    has percent: int;
    has takings: int = 0;

    can levy with Trader entry {
        duty = visitor.silk * self.percent // 100;
        visitor.silk -= duty;
        self.takings += duty;
    }
}

walker Trader {
    has silk: int;

    can trek with Post entry {
        visit [-->];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    kashgar = Post(country="China");
    balkh = Customs(country="Bactria", percent=15);
    tyre = Customs(country="Phoenicia", percent=40, takings=5);
    kashgar ++> balkh ++> Post(country="Parthia") ++> tyre;
    for bolts in [1000, 33, 0] {
        print((kashgar spawn Trader(silk=bolts)).silk, balkh.takings, tyre.takings);
    }
    print((tyre spawn Trader(silk=9)).silk, tyre.country);
}
# <<<HIDDEN
