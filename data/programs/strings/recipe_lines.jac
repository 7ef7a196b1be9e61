"""Return the line before its first "#", or all of it if there is none, without surrounding whitespace."""
def drop_note(line: str) -> str {
    return line.partition("#")[0].strip();
}

"""Split a line such as "flour=200" at its equals sign and return the name and the amount as an integer."""
def parse(line: str) -> tuple[str, int] {
    (name, amount) = line.split("=");
    return (name, int(amount));
}

"""Print each step on its own line in the form "1. mix", numbering from 1."""
def show_steps(steps: list[str]) {
    for (i, step) in enumerate(steps, 1) {
        print(f"{i}. {step}");
    }
}

"""Count how often the food's name occurs in the method, ignoring case in both."""
def mentions(food: str, method: str) -> int {
    return method.lower().count(food.lower());
}

with entry {
    print(drop_note("oil # cold"), parse("flour=200"));
    show_steps(["mix", "bake"]);
    print(mentions("egg", "Egg on egg"));
    # >>>HIDDEN
    print([drop_note(x) for x in [" salt ", "# tip", "rye #1 #2"]], parse("brown sugar=75"), parse("yeast=7"));
    show_steps([]);
    show_steps(["chop", "fry well", "serve"]);
    print(mentions("HAM", "ham, Ham and more ham"), mentions("fig", "stir"), mentions("Oil", "boil"));
    # <<<HIDDEN
}
