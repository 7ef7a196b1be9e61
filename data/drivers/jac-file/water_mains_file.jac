# >>>FILE id="water_mains_file" family="edges" source="water_mains" instruction="Declare a node Junction with a field label: str, and an edge Pipe with a field litres: int. Write a function inflow(junction: Junction) -> int that returns the total litres of the Pipe edges coming into the junction, ignoring other edges."
node Junction {
    has label: str;
}

edge Pipe {
    has litres: int;
}

def inflow(junction: Junction) -> int {
    return sum([pipe.litres for pipe in [edge junction <-:Pipe:<-]]);
}
# <<<FILE
# >>>HIDDEN
with entry {
    (well, tower, cross) = [Junction(label=n) for n in ["well", "tower", "cross"]];
    well +>:Pipe(litres=40):+> cross;
    well +>:Pipe(litres=15):+> tower;
    tower +>:Pipe(litres=31):+> cross;
    cross ++> tower;
    print([(j.label, inflow(j)) for j in [well, tower, cross]]);
}
# <<<HIDDEN
