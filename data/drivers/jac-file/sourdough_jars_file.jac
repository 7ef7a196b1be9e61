# >>>FILE id="sourdough_jars_file" family="reports" source="sourdough_jars" instruction="Declare a node Starter with the fields label: str and grams: int, and a walker Divide with the field capacity: int. Its ability portion, on Starter entry, reports the string 'LABEL:GRAMS' for a starter that weighs no more than the capacity. For a heavier one it attaches two new starters by plain outgoing edges, the first labelled with the old label plus 'a' and holding half the grams rounded down, the second labelled with the old label plus 'b' and holding the rest; it then sets the old starter's grams to 0 and queues the two in that order at the back of the queue."
node Starter {
    has label: str;
    has grams: int;
}

walker Divide {
    has capacity: int;

    can portion with Starter entry {
        if here.grams <= self.capacity {
            report f"{here.label}:{here.grams}";
            skip;
        }
        half = here.grams // 2;
        here ++> Starter(label=here.label + "a", grams=half);
        here ++> Starter(label=here.label + "b", grams=here.grams - half);
        here.grams = 0;
        visit [-->];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    for (grams, capacity) in [(40, 40), (81, 40), (203, 60)] {
        levain = Starter(label="L", grams=grams);
        print((levain spawn Divide(capacity=capacity)).reports);
        print(levain.grams, [(s.label, s.grams) for s in [levain-->]]);
    }
}
# <<<HIDDEN
