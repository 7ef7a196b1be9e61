# >>>FILE id="press_shop_file" family="filters" source="press_shop" instruction="Declare a node Hall with a field name: str, a node Machine with fields tag: str and hours: int, and nodes Press and Lathe that each inherit from Machine and add nothing. Write a function due(hall: Hall) -> list[Machine] that returns, of the nodes the hall points to, first the presses with more than 500 hours and then the lathes with more than 2000 hours, each group in connection order."
node Hall {
    has name: str;
}

node Machine {
    has tag: str;
    has hours: int;
}

node Press(Machine) {}

node Lathe(Machine) {}

def due(hall: Hall) -> list[Machine] {
    presses = [hall -->[?:Press, hours > 500]];
    return presses + [hall -->[?:Lathe, hours > 2000]];
}
# <<<FILE
# >>>HIDDEN
with entry {
    front = Hall(name="front");
    print(due(front));
    front ++> [Lathe(tag="L1", hours=2001), Press(tag="P1", hours=500), Machine(tag="M", hours=9000), Hall(name="back")];
    front ++> [Press(tag="P3", hours=501), Lathe(tag="L2", hours=2000), Press(tag="P2", hours=4000)];
    print([m.tag for m in due(front)]);
}
# <<<HIDDEN
