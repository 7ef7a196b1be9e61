node Frog {
    has name: str;

    """Print "NAME croaks" with this frog's name."""
    can call with Dusk entry {
        print(f"{self.name} croaks");
    }
}

node Bullfrog(Frog) {
    """Print the frog's name in capitals, directly followed by "!"."""
    override can call with Dusk entry {
        print(self.name.upper() + "!");
    }
}

walker Dusk {
    has voices: int = 0;

    """Count one more voice, then spread to the frogs this one points to."""
    can listen with Frog entry {
        self.voices += 1;
        visit [-->];
    }

    """Double the number of voices."""
    can echo with Bullfrog exit {
        self.voices *= 2;
    }
}

with entry {
    pip = Frog(name="Pip");
    pip ++> Bullfrog(name="Otto");
    print((pip spawn Dusk()).voices);
    # >>>HIDDEN
    boss = Bullfrog(name="Jeremiah");
    boss ++> [Frog(name="lily"), pip];
    print((boss spawn Dusk(voices=3)).voices);
    # <<<HIDDEN
}
