node Employee {
    has name: str;
    has salary: int;
}

edge Manages {}

"""Return the names of the employees exactly two Manages edges below the boss, sorted."""
def skip_level(boss: Employee) -> list[str] {
    return sorted([e.name for e in [boss ->:Manages:-> ->:Manages:->]]);
}

"""Return the names of the boss's direct reports over Manages edges who earn more than the boss, in connection order."""
def outearners(boss: Employee) -> list[str] {
    richer = [boss ->:Manages:->[?salary > boss.salary]];
    return [person.name for person in richer];
}

"""Raise every employee at any depth below the boss over Manages edges who earns less than the floor to exactly the floor, and return the total cost of the raises. The boss is not raised. The chart is a tree."""
def lift_pay(boss: Employee, floor: int) -> int {
    team = [boss ->:Manages:->];
    cost = sum([floor - low.salary for low in team[?salary < floor]]);
    for member in team {
        member.salary = max(member.salary, floor);
        cost += lift_pay(member, floor);
    }
    return cost;
}

with entry {
    ceo = Employee(name="Noor", salary=90);
    cto = Employee(name="Piet", salary=95);
    ceo +>:Manages:+> cto +>:Manages:+> Employee(name="Yan", salary=40);
    print(skip_level(ceo), outearners(ceo), lift_pay(ceo, 45));
    # >>>HIDDEN
    cfo = Employee(name="Gus", salary=90);
    ada = Employee(name="Ada", salary=91);
    ceo +>:Manages:+> cfo +>:Manages:+> ada +>:Manages:+> Employee(name="Kit", salary=20);
    cfo +>:Manages:+> Employee(name="Bo", salary=120);
    cfo ++> Employee(name="Temp", salary=200);
    print(skip_level(ceo), skip_level(cfo), skip_level(ada));
    print(outearners(ceo), outearners(cfo), outearners(ada));
    print(lift_pay(ceo, 91), lift_pay(ceo, 91), ceo.salary, cfo.salary, cto.salary, lift_pay(cfo, 100));
    # <<<HIDDEN
}
