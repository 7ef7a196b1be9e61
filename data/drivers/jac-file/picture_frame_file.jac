# >>>FILE id="picture_frame_file" family="objects" source="picture_frame" instruction="Write an obj Frame with the fields width: int, height: int and area: int, in that order and without defaults, where area is declared by postinit. Its postinit method, with no parameters and no return type, sets area to the width times the height."
obj Frame {
    has width: int;
    has height: int;
    has area: int by postinit;

    def postinit {
        self.area = self.width * self.height;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    for (w, h) in [(4, 9), (6, 6), (0, 3), (13, 2)] {
        f = Frame(width=w, height=h);
        print(f.width, f.height, f.area);
    }
}
# <<<HIDDEN
