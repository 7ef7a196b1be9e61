node Ward {
    has title: str;
}

node Patient {
    has name: str;
    has pulse: int;

    """Return whether the pulse is below 50 or above 120."""
    def is_urgent -> bool {
        return self.pulse < 50 or self.pulse > 120;
    }
}

walker Nurse {
    has treated: int = 0;

    """Queue this ward's patients one by one in the order they were attached: an urgent patient goes to the very front of the queue, any other to the back."""
    can sort_out with Ward entry {
        for patient in [-->[?:Patient]] {
            if patient.is_urgent() {
                visit :0: patient;
            } else {
                visit patient;
            }
        }
    }

    """Count one more patient treated, then print the count, a full stop, a space and the patient's name, as in "1. Ada"."""
    can treat with Patient entry {
        self.treated += 1;
        print(f"{self.treated}. {here.name}");
    }
}

with entry {
    east = Ward(title="east");
    east ++> [Patient(name="Omar", pulse=72), Patient(name="Lise", pulse=140)];
    east spawn Nurse();
    # >>>HIDDEN
    west = Ward(title="west");
    for (who, bpm) in [("Bo", 49), ("Ann", 50), ("Cy", 120), ("Di", 121), ("Ed", 80), ("Flo", 30)] {
        west ++> Patient(name=who, pulse=bpm);
    }
    print([p.is_urgent() for p in [west-->]]);
    west spawn Nurse(treated=10);
    print((Ward(title="empty") spawn Nurse()).treated);
    # <<<HIDDEN
}
