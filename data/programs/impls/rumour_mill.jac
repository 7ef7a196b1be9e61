node Villager {
    has name: str;
    has heard: str = "";
    has discreet: bool = False;

    def retell(story: str) -> str;
}

walker Rumour {
    has story: str;

    can spread with Villager entry;
}

def unaware(village: list[Villager]) -> list[str];

"""Return the story with an exclamation mark added at the end, and "(says NAME)" after a space, using this villager's name."""
impl Villager.retell(story: str) -> str {
    return f"{story}! (says {self.name})";
}

"""If this villager has heard nothing yet (an empty string), they hear the walker's story as it is. Then, unless they are discreet, each villager they point to who has heard nothing yet hears this villager's retelling of what this villager heard, and is visited."""
impl Rumour.spread with Villager entry {
    here.heard = here.heard or self.story;
    if not here.discreet {
        listeners = [-->[?heard == ""]];
        listeners(=heard=here.retell(here.heard));
        visit listeners;
    }
}

"""Return the names of the villagers in the list whose heard text is empty, in list order."""
impl unaware(village: list[Villager]) -> list[str] {
    return [v.name for v in village if not v.heard];
}

with entry {
    meg = Villager(name="Meg");
    wat = Villager(name="Wat");
    meg ++> wat;
    print(unaware([meg, wat]));
    meg spawn Rumour(story="wolf");
    print(wat.heard);
    # >>>HIDDEN
    folk = [Villager(name=n, discreet=n == "Col") for n in ["Ann", "Bet", "Col", "Dob", "Eda", "Fay"]];
    folk[0] ++> [folk[1], folk[2], wat];
    folk[1] ++> [folk[0], folk[2], folk[4]];
    folk[2] ++> folk[3];
    folk[0] spawn Rumour(story="gold");
    print([v.heard for v in folk], wat.heard);
    print(unaware(folk), unaware([meg]));
    # <<<HIDDEN
}
