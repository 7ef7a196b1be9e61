"""Return the text in capitals, centred in 12 characters and padded with "*"."""
def banner(text: str) -> str {
    return text.upper().center(12, "*");
}

"""Return the cost after a dollar sign with exactly two decimals, such as "$4.50"."""
def price(cost: float) -> str {
    return f"${cost:.2f}";
}

"""Return the dish padded on the right with dots to 10 characters, followed directly by its formatted price."""
def menu_row(dish: str, cost: float) -> str {
    return dish.ljust(10, ".") + price(cost);
}

"""Return "no sides" if the list is empty, or else "with " and the sides separated by a comma and a space."""
def served(sides: list[str]) -> str {
    if not sides {
        return "no sides";
    }
    return "with " + ", ".join(sides);
}

with entry {
    print(banner("menu"), price(2.0));
    print(menu_row("Soup", 4.5), served(["rice", "peas"]));
    # >>>HIDDEN
    print(banner("Drinks"), banner("chef's specials"), price(0.456), price(120.0));
    print(menu_row("Ratatouille", 11.25), menu_row("Pie", 3.0));
    print(served([]), served(["slaw"]), served(["chips", "corn", "kale"]));
    # <<<HIDDEN
}
