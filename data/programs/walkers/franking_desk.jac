node Envelope {
    has grams: int;
    has stamp: str = "";
}

walker Franker {
    has log: list[int] = [];

    """Visit just the first two nodes that the root points to."""
    can feed with Root entry {
        visit [-->][:2];
    }

    """Set the stamp to "large" when this envelope is over 100 grams, and to "small" otherwise."""
    can frank with Envelope entry {
        here.stamp = "large" if here.grams > 100 else "small";
    }

    """Insert this envelope's grams at the start of the log."""
    can record with Envelope entry {
        self.log.insert(0, here.grams);
    }
}

"""Spawn a Franker directly on the envelope and return the stamp that the envelope then has."""
def stamp_for(mail: Envelope) -> str {
    mail spawn Franker();
    return mail.stamp;
}

with entry {
    root ++> Envelope(grams=20);
    print((root spawn Franker()).log);
    print(stamp_for(Envelope(grams=250)));
    # >>>HIDDEN
    root ++> [Envelope(grams=101), Envelope(grams=60)];
    print((root spawn Franker(log=[7, 8])).log, [e.stamp for e in [root-->]]);
    print(stamp_for(Envelope(grams=100)), stamp_for(Envelope(grams=101, stamp="old")));
    # <<<HIDDEN
}
