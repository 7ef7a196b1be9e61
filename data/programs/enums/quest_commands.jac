obj Adventurer {
    has bag: list[str] = [];
    has gold: int = 0;

    """Carry out a command given as a list of words and return the reply. The word "take" and one or more items adds them to the end of the bag and replies with their count, such as "took 2". The word "drop" and one item removes its first copy and replies "dropped rope", or "no rope" if it is not in the bag. The two words "sell all" empty the bag for 3 gold an item and reply with the new gold, such as "gold 9". The single word "bag" or "i" replies with the items joined by a comma and a space, or "empty". Anything else replies with the word "pardon"."""
    def obey(words: list[str]) -> str {
        match words {
            case ["take", *items] if items:
                self.bag.extend(items);
                return f"took {len(items)}";
            case ["drop", item] if item in self.bag:
                self.bag.remove(item);
                return f"dropped {item}";
            case ["drop", item]:
                return f"no {item}";
            case ["sell", "all"]:
                self.gold += 3 * len(self.bag);
                self.bag = [];
                return f"gold {self.gold}";
            case ["bag"] | ["i"]:
                return ", ".join(self.bag) or "empty";
            case _:
                return "pardon";
        }
    }

    """Lower-case the line, split it on whitespace, and print the reply that obeying those words gives."""
    def hear(line: str) {
        print(self.obey(line.lower().split()));
    }
}

with entry {
    hero = Adventurer();
    hero.hear("take lamp key");
    hero.hear("DROP key");
    hero.hear("bag");
    # >>>HIDDEN
    thief = Adventurer(gold=4);
    for line in ["i", "take", "Take  gem Map gem", "take axe", "drop gem", "drop cat", "I", "drop", "drop map axe", "sell map", "bag now", "sell all", "bag", "sell all", ""] {
        thief.hear(line);
    }
    # <<<HIDDEN
}
