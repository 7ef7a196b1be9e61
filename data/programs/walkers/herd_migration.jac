node Plain {
    has name: str;
    has grass: int;
    has lions: int = 0;
}

walker Herd {
    has head: int;
    has trail: list[str] = [];

    """Return the plain's grass minus ten for each of its lions."""
    def appeal(plain: Plain) -> int {
        return plain.grass - 10 * plain.lions;
    }

    """Append this plain's name to the trail. Each lion takes 2 animals; then each survivor eats one unit of grass, which the plain loses, and those that find none die. If the head count is now 0 (it never goes below), print "lost on NAME" and go no further. Otherwise, if some grass remains, the herd gains one calf for every full 5 animals. It then moves to the one outgoing plain with the greatest appeal among those not on the trail (the first attached on a tie), or, if there is none, prints "N settle on NAME" with its head count."""
    can graze with Plain entry {
        self.trail.append(here.name);
        survivors = max(0, self.head - 2 * here.lions);
        self.head = min(survivors, here.grass);
        here.grass -= self.head;
        if self.head == 0 {
            print(f"lost on {here.name}");
            skip;
        }
        if here.grass > 0 {
            self.head += self.head // 5;
        }
        fresh = [
            plain for plain in [-->] if plain.name not in self.trail
        ];
        if fresh {
            visit max(fresh, key=self.appeal);
        } else {
            print(f"{self.head} settle on {here.name}");
        }
    }
}

with entry {
    south = Plain(name="Ndutu", grass=100);
    west = Plain(name="Grumeti", grass=60, lions=1);
    south ++> [Plain(name="Loliondo", grass=40), west];
    print((south spawn Herd(head=20)).trail);
    # >>>HIDDEN
    print(south.grass, west.grass);
    a = Plain(name="a", grass=30);
    b = Plain(name="b", grass=50, lions=2);
    c = Plain(name="c", grass=30);
    d = Plain(name="d", grass=12);
    a ++> [b, c];
    b ++> [a, d];
    d ++> b;
    for size in [29, 1, 6] {
        herd = a spawn Herd(head=size);
        print(herd.head, herd.trail, a.grass, b.grass, c.grass, d.grass);
    }
    den = Plain(name="den", grass=9, lions=3);
    den ++> c;
    print((den spawn Herd(head=4)).head, den.grass);
    print((Plain(name="even", grass=10) spawn Herd(head=10)).head);
    print((Plain(name="spare", grass=11) spawn Herd(head=10)).head);
    print([Herd(head=1).appeal(p) for p in [den, b, c]]);
    # <<<HIDDEN
}
