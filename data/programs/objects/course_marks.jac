obj Pupil {
    has name: str;
    has marks: list[int] = [];

    """Append the mark to this pupil's marks."""
    def record(mark: int) {
        self.marks.append(mark);
    }

    """Return the mean of the marks rounded to one decimal place, or 0.0 when there are none."""
    def average -> float {
        if not self.marks {
            return 0.0;
        }
        return round(sum(self.marks) / len(self.marks), 1);
    }
}

obj Classroom {
    has pupils: list[Pupil];

    """Print one line per pupil, highest average first and equal averages in alphabetical order, in the form "1. Ann 82.5" with the rank, the name and the average. Pupils with equal averages share a rank and the following ranks are skipped, so ranks may run 1, 2, 2, 4."""
    def print_ranking {
        rows = sorted([(-p.average(), p.name) for p in self.pupils]);
        previous = None;
        for (place, (score, name)) in enumerate(rows, 1) {
            if score != previous {
                rank = place;
                previous = score;
            }
            print(f"{rank}. {name} {-score}");
        }
    }
}

with entry {
    mia = Pupil(name="Mia", marks=[70]);
    mia.record(75);
    Classroom(pupils=[mia, Pupil(name="Leo", marks=[90, 80])]).print_ranking();
    # >>>HIDDEN
    zoe = Pupil(name="Zoe");
    print(zoe.average());
    for m in [61, 60, 60] {
        zoe.record(m);
    }
    print(zoe.marks, zoe.average());
    Classroom(pupils=[zoe, Pupil(name="Ned"), Pupil(name="Abe", marks=[60, 60, 61]), Pupil(name="Uma", marks=[99]), Pupil(name="Cy", marks=[1, 2])]).print_ranking();
    Classroom(pupils=[]).print_ranking();
    # <<<HIDDEN
}
