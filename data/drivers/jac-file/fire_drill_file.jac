# >>>FILE id="fire_drill_file" family="impls" source="fire_drill" instruction="Declare a node Office with fields number: int and people: int, and an ability empty on Warden entry that adds the office's people to the warden's outside and leaves the office with 0 people. Declare a walker Warden with fields outside: int = 0 and sealed: list[int] = [], and two abilities. knock, on Office entry, visits the offices this one points to. seal, on Office exit, appends the office's number to sealed."
node Office {
    has number: int;
    has people: int;

    can empty with Warden entry;
}

walker Warden {
    has outside: int = 0;
    has sealed: list[int] = [];

    can knock with Office entry;
    can seal with Office exit;
}

impl Office.empty with Warden entry {
    visitor.outside += self.people;
    self.people = 0;
}

impl Warden.knock with Office entry {
    visit [-->];
}

impl Warden.seal with Office exit {
    self.sealed.append(here.number);
}
# <<<FILE
# >>>HIDDEN
with entry {
    rooms = [Office(number=n, people=p) for (n, p) in [(1, 2), (12, 5), (204, 7), (30, 11)]];
    rooms[0] ++> rooms[1] ++> rooms[2];
    rooms[3] ++> rooms[0];
    warden = rooms[0] spawn Warden();
    print(warden.outside, warden.sealed, [r.people for r in rooms]);
    print((rooms[3] spawn Warden(outside=100)).outside);
}
# <<<HIDDEN
