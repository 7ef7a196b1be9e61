node Room {
    has name: str;
    has key: str = "";
}

edge Door {
    has lock: str = "";
}

"""Put a Door edge with the given lock from the room to a new room of the given name that holds the given key, and return the new room."""
def annex(room: Room, name: str, lock: str = "", key: str = "") -> Room {
    return (room +>:Door(lock=lock):+> Room(name=name, key=key))[0];
}

"""Return how many of the room's outgoing Door edges have a lock, that is, one that is not the empty string."""
def locked_doors(room: Room) -> int {
    return len([edge room ->:Door:lock != "":->]);
}

"""Return the sorted names of all rooms a caretaker can reach from the start, the start included, by going through outgoing Door edges. A door with an empty lock is open. Any other door opens once some reachable room holds a key equal to its lock, even if that key is found after the door was first tried. Room names are unique, doors may form loops, and two rooms have at most one door from one to the other."""
def reachable(start: Room) -> list[str] {
    rooms = [start];
    keys = {"", start.key};
    progress = True;
    while progress {
        progress = False;
        for room in list(rooms) {
            for beyond in [room ->:Door:->] {
                if beyond in rooms {
                    continue;
                }
                door = [edge room ->:Door:-> beyond][0];
                if door.lock in keys {
                    rooms.append(beyond);
                    keys.add(beyond.key);
                    progress = True;
                }
            }
        }
    }
    return sorted([r.name for r in rooms]);
}

with entry {
    lobby = Room(name="lobby");
    annex(lobby, "vault", lock="brass");
    hall = annex(lobby, "hall");
    print(locked_doors(lobby), reachable(lobby));
    # >>>HIDDEN
    store = annex(hall, "store", key="brass");
    store +>:Door:+> lobby;
    print(reachable(lobby));
    attic = annex(lobby, "attic", lock="iron", key="tin");
    annex(hall, "boiler", lock="tin");
    annex(hall, "safe", lock="gold", key="gold");
    print(locked_doors(lobby), locked_doors(hall), locked_doors(store), attic.key);
    print(reachable(hall));
    porch = Room(name="porch", key="iron");
    porch +>:Door:+> lobby;
    porch ++> Room(name="garden");
    print(reachable(porch), reachable(attic));
    loop = Room(name="loop");
    landing = annex(loop, "landing");
    landing +>:Door:+> loop;
    annex(landing, "roof");
    print(reachable(loop));
    # <<<HIDDEN
}
