# >>>FILE id="org_chart_file" family="filters" source="org_chart" instruction="Declare a node Employee with fields name: str and salary: int, and an edge Manages with no fields. Write a function skip_level(boss: Employee) -> list[str] that returns the sorted names of the employees exactly two outgoing Manages edges below the boss."
node Employee {
    has name: str;
    has salary: int;
}

edge Manages {}

def skip_level(boss: Employee) -> list[str] {
    return sorted([e.name for e in [boss ->:Manages:-> ->:Manages:->]]);
}
# <<<FILE
# >>>HIDDEN
with entry {
    staff = [Employee(name=n, salary=50) for n in ["Noor", "Piet", "Gus", "Yan", "Ada", "Kit", "Temp"]];
    staff[0] +>:Manages:+> [staff[1], staff[2]];
    staff[1] +>:Manages:+> staff[3];
    staff[2] +>:Manages:+> staff[4] +>:Manages:+> staff[5];
    staff[2] ++> staff[6];
    print([skip_level(e) for e in staff[:3]]);
}
# <<<HIDDEN
