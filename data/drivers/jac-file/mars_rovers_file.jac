# >>>FILE id="mars_rovers_file" family="abilities" source="mars_rovers" instruction="Declare a node Crater with the fields name: str and slope: int. Declare a walker Rover with the field battery: int, a method drain(site: Crater) -> int that returns 2 plus the site's slope, and the ability drive, on Crater entry, which lowers the battery by the drain for that crater and then visits the nodes it points to if the battery is above zero, or else reports the string 'stalled in NAME' with the crater's name. Declare a walker Copter that inherits from Rover and has just one member, marked override: drain(site: Crater) -> int, which returns the base rover's drain but never more than 6."
node Crater {
    has name: str;
    has slope: int;
}

walker Rover {
    has battery: int;

    def drain(site: Crater) -> int {
        return 2 + site.slope;
    }

    can drive with Crater entry {
        self.battery -= self.drain(here);
        if self.battery > 0 {
            visit [-->];
        } else {
            report f"stalled in {here.name}";
        }
    }
}

walker Copter(Rover) {
    override def drain(site: Crater) -> int {
        return min(super.drain(site), 6);
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    gusev = Crater(name="Gusev", slope=1);
    gusev ++> Crater(name="Victoria", slope=12) ++> Crater(name="Eagle", slope=4);
    for charge in [3, 4, 15, 30] {
        for craft in [Rover(battery=charge), Copter(battery=charge)] {
            gusev spawn craft;
            print(craft.battery, craft.reports);
        }
    }
    print(Rover(battery=1).drain(gusev), Copter(battery=1).drain(Crater(name="Hale", slope=5)));
}
# <<<HIDDEN
