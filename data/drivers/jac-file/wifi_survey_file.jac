# >>>FILE id="wifi_survey_file" family="filters" source="wifi_survey" instruction="Declare a node Laptop with no fields, a node AccessPoint with a field ssid: str, and an edge Hears with a field dbm: int. Write a function usable(laptop: Laptop) -> list[AccessPoint] that returns the access points behind the laptop's outgoing Hears edges whose dbm is greater than -70, in connection order."
node Laptop {}
node AccessPoint {
    has ssid: str;
}

edge Hears {
    has dbm: int;
}

def usable(laptop: Laptop) -> list[AccessPoint] {
    return [laptop ->:Hears:dbm > -70:->];
}
# <<<FILE
# >>>HIDDEN
with entry {
    laptop = Laptop();
    print(usable(laptop));
    for (name, level) in [("flat", -69), ("far", -70), ("cafe", -20), ("bus", -91)] {
        laptop +>:Hears(dbm=level):+> AccessPoint(ssid=name);
    }
    laptop ++> AccessPoint(ssid="wired");
    print([a.ssid for a in usable(laptop)]);
}
# <<<HIDDEN
