import from math { gcd }

obj Ratio {
    has top: int;
    has bottom: int;

    """Reduce the fraction to lowest terms and leave the bottom positive, so that any minus sign is on the top. The bottom is never zero."""
    def postinit {
        common = gcd(self.top, self.bottom);
        if self.bottom < 0 {
            common = -common;
        }
        self.top //= common;
        self.bottom //= common;
    }

    """Return the product of this fraction and the other as a new ratio."""
    def times(other: Ratio) -> Ratio {
        return Ratio(top=self.top * other.top, bottom=self.bottom * other.bottom);
    }

    """Return the fraction as a mixed number, such as "2 1/3". A whole value, zero included, is only its digits, and a value between minus one and one is only the fraction, such as "3/4". A negative value has one minus sign at the very front, such as "-1 1/2"."""
    def mixed -> str {
        if self.bottom == 1 {
            return str(self.top);
        }
        (whole, rest) = divmod(abs(self.top), self.bottom);
        text = f"{rest}/{self.bottom}";
        if whole {
            text = f"{whole} {text}";
        }
        return "-" + text if self.top < 0 else text;
    }
}

with entry {
    r = Ratio(top=14, bottom=4);
    print(r, r.mixed());
    print(r.times(Ratio(top=1, bottom=5)));
    # >>>HIDDEN
    for (t, b) in [(6, -8), (-9, -3), (0, -5), (-22, 6), (1, 7), (5, -1), (-1, 2), (9, 8)] {
        q = Ratio(top=t, bottom=b);
        print(q, q.mixed(), q.times(r));
    }
    # <<<HIDDEN
}
