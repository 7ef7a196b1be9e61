node Fungus {
    has name: str;
}

node Toadstool(Fungus) {}

walker Forager {
    has finds: list[str] = [];

    """Print "into the woods", then visit the nodes the root points to."""
    can begin with Root entry {
        print("into the woods");
        visit [-->];
    }

    """Add this fungus's name to the end of the finds."""
    can note with Fungus entry {
        self.finds.append(here.name);
    }

    """Print "avoid NAME" with this toadstool's name."""
    can warn with Toadstool entry {
        print("avoid", here.name);
    }

    """Print the finds in alphabetical order, joined by ", "."""
    can recap with Root exit {
        print(", ".join(sorted(self.finds)));
    }
}

with entry {
    root ++> [Fungus(name="morel"), Toadstool(name="deathcap")];
    root spawn Forager();
    # >>>HIDDEN
    root ++> [Toadstool(name="webcap"), Fungus(name="cep")];
    print((root spawn Forager(finds=["oyster"])).finds);
    # <<<HIDDEN
}
