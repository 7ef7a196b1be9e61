node Tongue {
    has name: str;
    has km: int;
    has order: int = 0;
    has longest: list[str] = [];
    has span: int = 0;
}

walker Glaciologist {
    has sources: int = 0;

    """Visit the tongues that feed this one, which are those with an edge into it. If there are none, count one more source."""
    can trace_up with Tongue entry {
        visit [<--] else {
            self.sources += 1;
        }
    }

    """The feeders, which have edges into this tongue, are already done. With no feeders the order is 1, the span is the tongue's own km and the longest list holds only its name. Otherwise the order is the highest order among the feeders, plus one if at least two feeders have that order, in which case print "NAME rises to order N" with this tongue's name and that raised order. The main feeder is the one with the greatest span, alphabetically first on a tie: the span is its span plus this tongue's km, and the longest list is a copy of its list with this tongue's name at the end."""
    can rank with Tongue exit {
        feeders = [<--];
        if not feeders {
            here.order = 1;
            here.span = here.km;
            here.longest = [here.name];
            skip;
        }
        orders = [f.order for f in feeders];
        here.order = max(orders);
        if orders.count(here.order) >= 2 {
            here.order += 1;
            print(f"{here.name} rises to order {here.order}");
        }
        main = min(
            feeders, key=lambda (f: Tongue) -> tuple { return (-f.span, f.name); }
        );
        here.span = main.span + here.km;
        here.longest = main.longest + [here.name];
    }
}

def summarise(snout: Tongue) {
    survey = snout spawn Glaciologist();
    print(survey.sources, snout.order, snout.span, snout.longest);
}

with entry {
    aletsch = Tongue(name="Aletsch", km=14);
    [Tongue(name="Jungfrau", km=7), Tongue(name="Ewig", km=8)] ++> aletsch;
    summarise(aletsch);
    # >>>HIDDEN
    baltoro = Tongue(name="Baltoro", km=30);
    godwin = Tongue(name="Godwin", km=5);
    [Tongue(name="Savoia", km=6), Tongue(name="Khalkhal", km=6), Tongue(name="Negrotto", km=2)] ++> godwin;
    [Tongue(name="Vigne", km=10), godwin] ++> baltoro;
    summarise(baltoro);
    aletsch ++> baltoro;
    summarise(baltoro);
    print(godwin.longest, aletsch.longest);
    summarise(Tongue(name="Cirque", km=1));
    outlet = Tongue(name="Outlet", km=3);
    baltoro ++> outlet;
    summarise(outlet);
    # <<<HIDDEN
}
