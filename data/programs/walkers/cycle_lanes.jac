node Corner {
    has street: str;
}

edge Lane {}

walker Cyclist {
    """Print "at STREET" with this corner's street."""
    can announce with Corner entry {
        print(f"at {here.street}");
    }

    """Follow the outgoing Lane edges only. Where there are none, print "dismount"."""
    can pedal with Corner entry {
        visit [->:Lane:->] else {
            print("dismount");
        }
    }
}

walker Sweeper {
    has swept: int = 0;

    """Raise swept by one, then travel backwards along the Lane edges that arrive here."""
    can sweep with Corner entry {
        self.swept += 1;
        visit [<-:Lane:<-];
    }
}

"""Lay a Lane edge from a to b, then start a Cyclist at a."""
def open_lane(a: Corner, b: Corner) {
    a +>:Lane:+> b;
    a spawn Cyclist();
}

with entry {
    elm = Corner(street="Elm");
    open_lane(Corner(street="Bow"), elm);
    print((elm spawn Sweeper()).swept);
    # >>>HIDDEN
    ash = Corner(street="Ash");
    elm ++> Corner(street="Bypass");
    Corner(street="Ramp") ++> ash;
    open_lane(elm, ash);
    open_lane(elm, Corner(street="Quay"));
    print((ash spawn Sweeper()).swept, (elm spawn Sweeper(swept=5)).swept);
    # <<<HIDDEN
}
