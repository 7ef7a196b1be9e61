# >>>FILE id="triage_round_file" family="walkers" source="triage_round" instruction="Declare a node Ward with the field title: str. Declare a node Patient with the fields name: str and pulse: int and a method is_urgent, without parameters and returning bool, that is true when the pulse is below 50 or above 120. Declare a walker Nurse with the field treated: int = 0 and two abilities. sort_out, on Ward entry, queues the patients the ward points to one by one in order, an urgent one at the very front of the queue and any other at the back. treat, on Patient entry, adds one to treated and reports a string with the new count and the name in the form '1. Ada'."
node Ward {
    has title: str;
}

node Patient {
    has name: str;
    has pulse: int;
    def is_urgent -> bool {
        return self.pulse < 50 or self.pulse > 120;
    }
}

walker Nurse {
    has treated: int = 0;
    can sort_out with Ward entry {
        for patient in [-->[?:Patient]] {
            if patient.is_urgent() {
                visit :0: patient;
            } else {
                visit patient;
            }
        }
    }
    can treat with Patient entry {
        self.treated += 1;
        report f"{self.treated}. {here.name}";
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    bay = Ward(title="bay");
    for (who, bpm) in [("Gus", 120), ("Hal", 49), ("Ivy", 50), ("Jo", 121), ("Kit", 66)] {
        bay ++> Patient(name=who, pulse=bpm);
    }
    print([p.is_urgent() for p in [bay-->]]);
    nurse = bay spawn Nurse();
    print(nurse.reports, nurse.treated);
    print((Patient(name="Lou", pulse=90) spawn Nurse(treated=8)).reports);
    print((Ward(title="shut") spawn Nurse()).treated);
}
# <<<HIDDEN
