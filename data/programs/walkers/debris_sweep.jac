node Junk {
    has kg: int;
}

walker Tug {
    has room: int;
    has caught: int = 0;

    """Visit the junk attached to the root, or print "orbit clear" if there is none."""
    can launch with Root entry {
        visit [-->] else {
            print("orbit clear");
        }
    }

    """End the whole walk if this junk weighs more than the room left; otherwise take its weight off the room and count one more caught."""
    can grab with Junk entry {
        if here.kg > self.room {
            disengage;
        }
        self.room -= here.kg;
        self.caught += 1;
    }
}

"""Hang a new piece of junk of the given weight off the root."""
def shed(kg: int) {
    root ++> Junk(kg=kg);
}

"""Spawn a Tug with this much room on the root and return its caught count and remaining room as a pair."""
def sweep(room: int) -> tuple[int, int] {
    tug = root spawn Tug(room=room);
    return (tug.caught, tug.room);
}

with entry {
    # >>>HIDDEN
    print(sweep(9));
    # <<<HIDDEN
    shed(30);
    print(sweep(50));
    # >>>HIDDEN
    shed(25);
    shed(4);
    print(sweep(29), sweep(30), sweep(54), sweep(55), sweep(100));
    # <<<HIDDEN
}
