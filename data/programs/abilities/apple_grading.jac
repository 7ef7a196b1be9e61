node Apple {
    has grams: int;
    has grade: str = "";
}

walker Grader {
    has weights: list[int] = [];

    """Visit the apples on the root that weigh at least 80 grams."""
    can load with Root entry {
        visit [-->[?:Apple, grams >= 80]];
    }

    """Set this apple's grade to "large" if it weighs more than 150 grams, and to "small" if not."""
    can stamp with Apple entry {
        here.grade = "large" if here.grams > 150 else "small";
    }

    """Record this apple's grams as the last of the weights."""
    can weigh with Apple entry {
        self.weights.append(here.grams);
    }

    """Print the lightest and the heaviest of the weights, separated by a space."""
    can sum_up with Root exit {
        print(min(self.weights), max(self.weights));
    }
}

with entry {
    gala = Apple(grams=170);
    root ++> [gala, Apple(grams=95)];
    root spawn Grader();
    print(gala.grade);
    # >>>HIDDEN
    root ++> [Apple(grams=g) for g in [79, 80, 150, 210, 151]];
    print((root spawn Grader()).weights, [a.grade for a in [root -->]]);
    # <<<HIDDEN
}
