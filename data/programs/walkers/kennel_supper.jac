node Dog {
    has name: str;
    has kilos: int;
    has fed: bool = False;
}

walker Feeder {
    has kibble: int;

    """Visit the dogs under the root that have not been fed. If there are none, print "all fed"."""
    can ring_bell with Root entry {
        visit [-->[?:Dog, fed == False]] else {
            print("all fed");
        }
    }

    """A dog needs 20 grams of kibble per kilo. If the walker has at least that much, take it from the walker's kibble and mark the dog as fed. Otherwise print "NAME waits"."""
    can fill_bowl with Dog entry {
        portion = here.kilos * 20;
        if portion <= self.kibble {
            self.kibble -= portion;
            here.fed = True;
        } else {
            print(f"{here.name} waits");
        }
    }
}

"""Spawn a Feeder with the given grams of kibble on the root and print "N g left" with what it has afterwards."""
def serve(grams: int) {
    feeder = root spawn Feeder(kibble=grams);
    print(f"{feeder.kibble} g left");
}

with entry {
    root ++> [Dog(name="Rex", kilos=30), Dog(name="Pip", kilos=4)];
    serve(500);
    # >>>HIDDEN
    root ++> [Dog(name="Nala", kilos=11), Dog(name="Tor", kilos=50, fed=True)];
    serve(819);
    serve(220);
    serve(35);
    # <<<HIDDEN
}
