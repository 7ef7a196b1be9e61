# >>>FILE id="rain_gauges_file" family="walkers" source="rain_gauges" instruction="Declare a node Pluviometer with the fields site: str and mm: list[int] = [], and a walker Shower with the field depth: int. Shower's ability soak, on Pluviometer entry, appends the depth to that node's mm list. The walker does not move on."
node Pluviometer {
    has site: str;
    has mm: list[int] = [];
}

walker Shower {
    has depth: int;
    can soak with Pluviometer entry {
        here.mm.append(self.depth);
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    quito = Pluviometer(site="Quito");
    lima = Pluviometer(site="Lima", mm=[1]);
    quito ++> lima;
    for depth in [14, 0, 6] {
        quito spawn Shower(depth=depth);
    }
    lima spawn Shower(depth=3);
    print(quito.site, quito.mm, lima.mm, Pluviometer("Cusco").mm);
}
# <<<HIDDEN
