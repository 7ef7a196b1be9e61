node Patient {
    has name: str;
    has temp: float;

    """Append this patient's name to the visiting nurse's feverish list if the temperature is 38 or higher."""
    can confide with Nurse entry {
        if self.temp >= 38 {
            visitor.feverish.append(self.name);
        }
    }

    """Print "NAME: TEMP" with this patient's name and temperature."""
    can chart with Nurse exit {
        print(f"{self.name}: {self.temp}");
    }
}

walker Nurse {
    has feverish: list[str] = [];
    has peak: float = 0.0;

    """Keep the highest temperature met so far as the peak."""
    can measure with Patient entry {
        self.peak = max(self.peak, here.temp);
    }

    """Continue to the patients that this one points to."""
    can next_bed with Patient entry {
        visit [-->];
    }
}

with entry {
    nurse = Patient("Ana", 38.5) spawn Nurse();
    print(nurse.feverish, nurse.peak);
    # >>>HIDDEN
    bo = Patient("Bo", 37.9);
    bo ++> Patient("Cy", 40.1) ++> Patient("Di", 38.0);
    Patient("Ed", 41.0) ++> bo;
    nurse = bo spawn Nurse();
    print(nurse.feverish, nurse.peak);
    # <<<HIDDEN
}
