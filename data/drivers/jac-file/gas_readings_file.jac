# >>>FILE id="gas_readings_file" family="filters" source="gas_readings" instruction="Declare a node Estate with no fields, and a node Meter with fields serial: str and dial: int = 0. Declare a walker Reading with fields serial: str, dial: int and used: int = 0, and two abilities. locate, on Estate entry, visits the meter the estate points to whose serial is the walker's; if there is none, it connects the estate to a new meter with that serial and visits that. record, on Meter entry, sets used to the walker's dial minus the meter's, then sets the meter's dial to the walker's."
node Estate {}

node Meter {
    has serial: str;
    has dial: int = 0;
}

walker Reading {
    has serial: str;
    has dial: int;
    has used: int = 0;

    can locate with Estate entry {
        visit [-->[?serial == self.serial]] else {
            visit here ++> Meter(serial=self.serial);
        }
    }

    can record with Meter entry {
        self.used = self.dial - here.dial;
        here.dial = self.dial;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    oaks = Estate();
    oaks ++> Meter(serial="G1", dial=15);
    for (s, d) in [("K4", 900), ("G1", 40), ("M8", 7), ("K4", 955)] {
        print((oaks spawn Reading(serial=s, dial=d)).used);
    }
    print([(m.serial, m.dial) for m in [oaks -->]]);
}
# <<<HIDDEN
