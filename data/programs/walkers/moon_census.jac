node Star {
    has name: str;
}

node Planet {
    has name: str;
}

node Moon {
    has radius: int;
}

walker MoonCounter {
    has large: int = 0;

    can orbit with Planet entry {
        visit [-->[?:Moon]];
    }

    """Count this moon as large when its radius is at least 1000."""
    can size_up with Moon entry {
        if here.radius >= 1000 {
            self.large += 1;
        }
    }
}

walker Observatory {
    has catalogue: dict[str, int] = {};

    """Print "system NAME" with the star's name, then visit only the planets among the nodes it points to."""
    can aim with Star entry {
        print("system " + here.name);
        visit [-->[?:Planet]];
    }

    """Spawn a new MoonCounter on this planet and store its number of large moons in the catalogue under the planet's name."""
    can observe with Planet entry {
        counter = here spawn MoonCounter();
        self.catalogue[here.name] = counter.large;
    }
}

with entry {
    sun = Star(name="Sol");
    sun ++> Planet(name="Earth") ++> Moon(radius=1737);
    sun ++> Planet(name="Mars") ++> Moon(radius=11);
    print((sun spawn Observatory()).catalogue);
    # >>>HIDDEN
    far = Star(name="Kepler");
    giant = Planet(name="b");
    giant ++> [Moon(radius=1000), Moon(radius=999), Moon(radius=2600), Moon(radius=1001)];
    far ++> [giant, Star(name="Twin"), Planet(name="c")];
    print((far spawn Observatory()).catalogue);
    print((Star(name="Vega") spawn Observatory()).catalogue);
    # <<<HIDDEN
}
