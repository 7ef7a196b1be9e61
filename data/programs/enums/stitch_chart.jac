enum Stitch { KNIT = "k", PURL = "p", SLIP = "s" }

"""Return the values of the row's stitches run together into one text."""
def shorthand(row: list[Stitch]) -> str {
    return "".join([s.value for s in row]);
}

"""Return purl for knit and knit for purl. A slip stays a slip."""
def flip(stitch: Stitch) -> Stitch {
    match stitch {
        case Stitch.KNIT:
            return Stitch.PURL;
        case Stitch.PURL:
            return Stitch.KNIT;
    }
    return stitch;
}

"""Return the row without its slip stitches."""
def worked(row: list[Stitch]) -> list[Stitch] {
    return [s for s in row if s != Stitch.SLIP];
}

"""Return a row of one knit and one purl, in that order, repeated the given number of times."""
def ribbing(times: int) -> list[Stitch] {
    return [Stitch.KNIT, Stitch.PURL] * times;
}

with entry {
    print(shorthand(worked(ribbing(2) + [Stitch.SLIP])));
    print(flip(Stitch.KNIT).name);
    # >>>HIDDEN
    mixed = [Stitch(c) for c in "sppksk"];
    print(shorthand(mixed), shorthand(worked(mixed)), shorthand([flip(s) for s in mixed]));
    print(shorthand(ribbing(3)), ribbing(0), ribbing(1), worked([Stitch.SLIP]));
    # <<<HIDDEN
}
