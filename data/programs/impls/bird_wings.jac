obj Bird {
    has name: str;
    has span: int;

    def speed -> int;
    def outflies(other: Bird) -> bool;
}

obj Falcon(Bird) {
    override def speed -> int;
    static def chick(name: str) -> Falcon;
}

"""Return a third of the span, rounded down."""
impl Bird.speed -> int {
    return self.span // 3;
}

"""Return whether this bird's speed is greater than the other's."""
impl Bird.outflies(other: Bird) -> bool {
    return self.speed() > other.speed();
}

"""Return 50 more than an ordinary bird of this span would have as its speed."""
impl Falcon.speed -> int {
    return super.speed() + 50;
}

"""Return a new falcon with the given name and a span of 12."""
impl Falcon.chick(name: str) -> Falcon {
    return Falcon(name=name, span=12);
}

with entry {
    kes = Falcon.chick("Kes");
    print(kes.speed(), kes.outflies(Bird("Wren", 15)));
    # >>>HIDDEN
    ash = Falcon.chick("Ash");
    print(ash.name, ash.span, Falcon("Sky", 100).speed());
    for s in [161, 162, 165] {
        b = Bird("Swan", s);
        print(b.speed(), b.outflies(ash), ash.outflies(b));
    }
    # <<<HIDDEN
}
