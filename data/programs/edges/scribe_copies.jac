node Manuscript {
    has siglum: str;
    has lost: bool = False;
}

edge CopiedFrom {
    has slips: int;
}

walker Stemma {
    has chain: str = "";

    """Add this manuscript's siglum to the end of the chain, in lower case if it is lost, then go on along outgoing CopiedFrom edges."""
    can trace with Manuscript entry {
        self.chain += here.siglum.lower() if here.lost else here.siglum;
        visit [->:CopiedFrom:->];
    }
}

"""Return the sigla of the manuscripts copied directly from this source with fewer than 5 slips, in connection order. A CopiedFrom edge points from the copy to its source."""
def faithful(source: Manuscript) -> list[str] {
    return [copy.siglum for copy in [source <-:CopiedFrom:slips < 5:<-]];
}

"""Cut a manuscript out of the tradition. It has exactly one source, behind its outgoing CopiedFrom edge. Connect each of its copies, in connection order, straight to that source by a CopiedFrom edge whose slips are the sum of the two edges it replaces. Then delete the manuscript."""
def eliminate(middle: Manuscript) {
    source = [middle ->:CopiedFrom:->][0];
    inherited = [edge middle ->:CopiedFrom:->][0].slips;
    for copy in [middle <-:CopiedFrom:<-] {
        own = [edge copy ->:CopiedFrom:-> middle][0].slips;
        copy +>:CopiedFrom(slips=inherited + own):+> source;
    }
    del middle;
}

with entry {
    a = Manuscript(siglum="A", lost=True);
    b = Manuscript(siglum="B");
    c = Manuscript(siglum="C");
    c +>:CopiedFrom(slips=1):+> b +>:CopiedFrom(slips=2):+> a;
    print((c spawn Stemma()).chain, faithful(a));
    eliminate(b);
    print(faithful(a));
    # >>>HIDDEN
    d = Manuscript(siglum="D", lost=True);
    e = Manuscript(siglum="E");
    f = Manuscript(siglum="F");
    d +>:CopiedFrom(slips=3):+> c;
    e +>:CopiedFrom(slips=5):+> d;
    f +>:CopiedFrom(slips=4):+> d;
    e ++> f;
    print((e spawn Stemma(chain=">")).chain, faithful(d), faithful(e));
    eliminate(d);
    print((f spawn Stemma()).chain, [x.slips for x in [edge c <--]], [m.siglum for m in [c <--]]);
    # <<<HIDDEN
}
