node Room {
    has name: str;
    has things: list[str] = [];
}

walker Seeker {
    has lost: str;

    """If the lost thing is among this room's things, report the room's name and call off the search."""
    can rummage with Room entry {
        if self.lost in here.things {
            report here.name;
            disengage;
        }
    }

    """Search depth first: the rooms this one leads to go ahead of all that are queued."""
    can delve with Room entry {
        visit :0: [-->];
    }
}

walker Lister {
    """Report each of this room's things separately, in order."""
    can tell with Room entry {
        for x in here.things {
            report x;
        }
    }
}

"""Tell whether a Seeker for the thing, spawned on the door, reports anything."""
def hunt(thing: str, door: Room) -> bool {
    return bool((door spawn Seeker(lost=thing)).reports);
}

with entry {
    hall = Room(name="hall", things=["mop"]);
    print(hunt("mop", hall));
    # >>>HIDDEN
    hall ++> Room(name="vault", things=["key"]);
    hall spawn Lister();
    porch = Room(name="porch");
    shed = Room(name="shed", things=["saw", "key", "axe"]);
    porch ++> [hall, shed];
    for thing in ["key", "axe", "cat", "mop"] {
        print(hunt(thing, porch));
    }
    print((shed spawn Lister()).reports, (porch spawn Lister()).reports);
    # <<<HIDDEN
}
