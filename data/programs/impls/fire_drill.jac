node Office {
    has number: int;
    has people: int;

    can empty with Warden entry;
}

walker Warden {
    has outside: int = 0;

    can knock with Office entry;
    can seal with Office exit;
}

"""Add this office's people to the visiting warden's outside count, and leave the office with none."""
impl Office.empty with Warden entry {
    visitor.outside += self.people;
    self.people = 0;
}

"""Print "knock" and the office's number, separated by a space, then go on to the offices it points to."""
impl Warden.knock with Office entry {
    print("knock", here.number);
    visit [-->];
}

"""Print "sealed" and the office's number padded with zeros to three digits, separated by a space."""
impl Warden.seal with Office exit {
    print(f"sealed {here.number:03d}");
}

with entry {
    reception = Office(number=1, people=2);
    reception ++> Office(number=12, people=5);
    print((reception spawn Warden()).outside);
    # >>>HIDDEN
    wing = Office(number=204, people=7);
    reception ++> wing ++> Office(number=30, people=11);
    print((reception spawn Warden(outside=100)).outside, wing.people);
    # <<<HIDDEN
}
