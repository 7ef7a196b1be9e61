node Town {
    has name: str;
    has foggy: bool = False;
}

walker Fog {
    """Mark this town as foggy and move on to the towns it points to."""
    can roll with Town entry {
        here.foggy = True;
        visit [-->];
    }
}

walker Sun {
    """If this town is foggy, clear its fog and print "NAME clears". Either way, continue to the towns that point to it."""
    can burn with Town entry {
        if here.foggy {
            here.foggy = False;
            print(f"{here.name} clears");
        }
        visit [<--];
    }
}

"""Spawn a Fog on the town."""
def dusk(town: Town) {
    town spawn Fog();
}

"""Start a separate Sun at each of the towns in turn."""
def dawn(towns: list[Town]) {
    for town in towns {
        town spawn Sun();
    }
}

with entry {
    (top, low) = (Town(name="Alt"), Town(name="Bree"));
    top ++> low;
    dusk(top);
    dawn([low]);
    # >>>HIDDEN
    (ford, isle) = (Town(name="Ford"), Town(name="Isle", foggy=True));
    low ++> ford;
    dusk(low);
    dawn([]);
    print([t.foggy for t in [top, low, ford, isle]]);
    dawn([isle, low]);
    print([t.foggy for t in [top, low, ford, isle]]);
    dusk(top);
    dawn([top, ford]);
    dusk(top);
    dawn([low]);
    dawn([top]);
    top.foggy = True;
    dawn([ford]);
    top.foggy = True;
    dawn([ford]);
    # <<<HIDDEN
}
