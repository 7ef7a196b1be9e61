obj Polynomial {
    has coeffs: list[int];

    """The coefficient at index i belongs to the i-th power of x. Return the polynomial's value at x."""
    def at(x: int) -> int {
        value = 0;
        for coeff in reversed(self.coeffs) {
            value = value * x + coeff;
        }
        return value;
    }

    """Return a new list with every coefficient multiplied by the factor."""
    def scaled(factor: int) -> list[int] {
        return [c * factor for c in self.coeffs];
    }

    """The coefficient at index i belongs to the i-th power of x. Return the polynomial written from the highest power down, such as "-2x^3 + x - 5". Leave out terms whose coefficient is zero, write the first power as x and the constant as a bare number, and omit a coefficient of one or minus one before an x, keeping its sign. Terms are joined by a plus or minus sign with a space on each side, a negative first term begins with a minus sign and no space, and with no terms the result is "0"."""
    def written -> str {
        text = "";
        for (power, coeff) in reversed(list(enumerate(self.coeffs))) {
            if coeff == 0 {
                continue;
            }
            if text {
                text += " - " if coeff < 0 else " + ";
            } elif coeff < 0 {
                text = "-";
            }
            if abs(coeff) != 1 or power == 0 {
                text += str(abs(coeff));
            }
            if power == 1 {
                text += "x";
            } elif power {
                text += f"x^{power}";
            }
        }
        return text or "0";
    }
}

with entry {
    p = Polynomial(coeffs=[4, -3, 2]);
    print(p.written(), p.at(2), p.scaled(3));
    # >>>HIDDEN
    for coeffs in [[], [0, 0], [-1], [1, 1, 0, -1], [0, -7, 1, 0], [-1, 0, 0, 0, 12], [0, 1]] {
        q = Polynomial(coeffs=coeffs);
        print(q.written(), q.at(3), q.at(-2), q.scaled(-2));
    }
    # <<<HIDDEN
}
