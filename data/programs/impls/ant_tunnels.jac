node Nest {
    has grubs: int;

    def dig(grubs: int);
}

walker Ant {
    has food: int;

    can crawl with Nest entry;
    can feed with Nest entry;
    can turn with Nest exit;
}

"""Connect this nest to a new one that holds the given grubs."""
impl Nest.dig(grubs: int) {
    self ++> Nest(grubs=grubs);
}

"""Head for all nests that this one leads to."""
impl Ant.crawl with Nest entry {
    visit [-->];
}

"""Give up one food for each grub in this nest, but only if there is enough food for all of them."""
impl Ant.feed with Nest entry {
    if self.food >= here.grubs {
        self.food -= here.grubs;
    }
}

"""Print "dead end" if this nest leads to no other."""
impl Ant.turn with Nest exit {
    if not [-->] {
        print("dead end");
    }
}

with entry {
    hill = Nest(grubs=2);
    hill.dig(5);
    print((hill spawn Ant(food=9)).food);
    # >>>HIDDEN
    hill.dig(11);
    hill.dig(3);
    [hill -->][0].dig(1);
    for n in [7, 6, 40] {
        print((hill spawn Ant(food=n)).food);
    }
    # <<<HIDDEN
}
