# >>>FILE id="wheat_weather_file" family="abilities" source="wheat_weather" instruction="Declare three walkers named Rain, Sunshine and Hail, each with only the field strength: int. Declare a node Wheat with the field height: int = 0 and two abilities. grow, on entry of Rain or Sunshine (one union event, in that order), raises the height by the visitor's strength, to 90 at most. buckle, on Hail entry, sets the height to 0 if the strength is 7 or more, and otherwise lowers it by the strength, but not below 0."
walker Rain {
    has strength: int;
}

walker Sunshine {
    has strength: int;
}

walker Hail {
    has strength: int;
}

node Wheat {
    has height: int = 0;

    can grow with Rain | Sunshine entry {
        self.height = min(90, self.height + visitor.strength);
    }

    can buckle with Hail entry {
        if visitor.strength >= 7 {
            self.height = 0;
        } else {
            self.height = max(self.height - visitor.strength, 0);
        }
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    emmer = Wheat();
    for weather in [Rain(2), Hail(5), Sunshine(48), Hail(6), Rain(47), Sunshine(9), Hail(7), Rain(100)] {
        emmer spawn weather;
        print(emmer.height);
    }
}
# <<<HIDDEN
