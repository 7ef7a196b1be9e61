"""Programs that exercise the common paths of the compiler and the runtime, so that workers load them once."""

WARMUP_PROGRAM = """
enum Mood { CALM = 1, BUSY = 2 }
obj Box { has items: list[int] = [], mood: Mood = Mood.CALM; def size -> int; }
impl Box.size -> int { return len([i for i in self.items if i > 0]); }
node Spot { has n: int = 0; can hello with Scout entry { visitor.seen.append(self.n); } }
edge Link { has w: int = 1; }
walker Scout {
    has seen: list[int] = [];
    can start with Root entry { visit [-->]; }
    can step with Spot entry {
        if here.n > 2 { report f"{here.n}"; disengage; }
        visit [->:Link:w > 0:->][?:Spot] else { skip; }
    }
    can leave with Spot exit { self.seen.append(len([<--])); }
}
with entry {
    a = Spot(n=1);
    b = Spot(n=3);
    root ++> a;
    a +>:Link(w=2):+> b;
    print((root spawn Scout()).seen, Box(items=[1]).size(), [edge a -->], a);
    a del --> b;
    try { raise ValueError("x"); } except ValueError as e { print(e); }
}
"""
FAILING_PROGRAM = "with entry { print(1 // 0); }"
