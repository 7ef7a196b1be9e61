obj Frame {
    has width: int;
    has height: int;
    has area: int by postinit;

    """Set the area to the width times the height."""
    def postinit {
        self.area = self.width * self.height;
    }

    """Return the perimeter of this rectangular frame."""
    def perimeter -> int {
        return 2 * (self.width + self.height);
    }

    """Return a new frame with the width and the height swapped."""
    def turned -> Frame {
        return Frame(width=self.height, height=self.width);
    }
}

with entry {
    photo = Frame(width=10, height=15);
    print(photo.area, photo.perimeter());
    print(photo.turned().width);
    # >>>HIDDEN
    for (w, h) in [(3, 8), (7, 7), (0, 4), (21, 2)] {
        f = Frame(width=w, height=h);
        g = f.turned();
        print(f.area, f.perimeter(), f.width, f.height, g.width, g.height, g is f);
    }
    # <<<HIDDEN
}
