# >>>FILE id="cave_survey_file" family="walkers" source="cave_survey" instruction="Declare a node Chamber with the field label: str, and a walker Caver with the field route: list[str] = []. Caver's ability crawl, on Chamber entry, appends the chamber's label to the route and then goes on depth-first, by putting the nodes this chamber points to at the front of the queue."
node Chamber {
    has label: str;
}

walker Caver {
    has route: list[str] = [];
    can crawl with Chamber entry {
        self.route.append(here.label);
        visit :0: [-->];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    (adit, stope, winze) = [Chamber(label=name) for name in ["adit", "stope", "winze"]];
    adit ++> [stope, winze];
    stope ++> [Chamber(label="vug"), Chamber(label="raise")];
    winze ++> Chamber(label="sump");
    for start in [adit, winze, Chamber(label="pot")] {
        print((start spawn Caver()).route);
    }
    print((stope spawn Caver(route=["rope"])).route);
}
# <<<HIDDEN
