node Island {
    has name: str;
}

edge Ferry {
    has fare: int;
}

"""Open a service both ways: one Ferry edge from the first island to the second at the given fare, and one back that costs 2 more."""
def open_service(first: Island, second: Island, fare: int) {
    first +>:Ferry(fare=fare):+> second;
    second +>:Ferry(fare=fare + 2):+> first;
}

"""Return the lowest fare among the Ferry edges that go straight from the origin to the target. There is at least one."""
def direct_fare(origin: Island, target: Island) -> int {
    return min([boat.fare for boat in [edge origin ->:Ferry:-> target]]);
}

"""Find the cheapest journey over outgoing Ferry edges from the origin to the goal. Return the island names joined by " > ", then " costs " and the total fare. Of equally cheap journeys take the one whose list of names sorts first. A journey from an island to itself is its name alone and costs 0. Return "no passage" if the goal cannot be reached. Names are unique and fares are positive."""
def cheapest(origin: Island, goal: Island) -> str {
    frontier = [(0, [origin.name], origin)];
    settled: set[str] = set();
    while frontier {
        frontier.sort();
        (cost, names, island) = frontier.pop(0);
        if island is goal {
            return " > ".join(names) + f" costs {cost}";
        }
        settled.add(island.name);
        for shore in [island ->:Ferry:->] {
            if shore.name not in settled {
                total = cost + direct_fare(island, shore);
                frontier.append((total, names + [shore.name], shore));
            }
        }
    }
    return "no passage";
}

with entry {
    mull = Island(name="Mull");
    iona = Island(name="Iona");
    coll = Island(name="Coll");
    open_service(mull, iona, 5);
    open_service(iona, coll, 4);
    print(direct_fare(iona, mull));
    print(cheapest(mull, coll));
    # >>>HIDDEN
    eigg = Island(name="Eigg");
    rum = Island(name="Rum");
    print(cheapest(mull, rum), "/", cheapest(rum, rum));
    open_service(mull, coll, 20);
    print(cheapest(coll, mull));
    open_service(mull, eigg, 8);
    open_service(eigg, coll, 1);
    print(cheapest(mull, coll));
    open_service(coll, rum, 9);
    open_service(coll, rum, 3);
    open_service(coll, rum, 6);
    print(direct_fare(coll, rum), direct_fare(rum, coll), direct_fare(mull, coll));
    print(cheapest(rum, iona), "/", cheapest(mull, rum));
    # <<<HIDDEN
}
