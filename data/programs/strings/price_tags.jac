glob CURRENCY: str = "$";

"""Return a non-negative number of cents as the currency sign and the dollars with commas between thousands and exactly two decimals, such as "$1,204.05"."""
def as_money(cents: int) -> str {
    return f"{CURRENCY}{cents // 100:,}.{cents % 100:02d}";
}

"""Return the cents in a price such as "$1,204.5". The currency sign and the commas are optional, and the dollars may be followed by a point and one or two decimals."""
def read_money(text: str) -> int {
    plain = text.lstrip(CURRENCY).replace(",", "");
    (dollars, _, decimals) = plain.partition(".");
    return int(dollars) * 100 + int(decimals.ljust(2, "0"));
}

"""Return the item's name padded on the right with dots to 12 characters, followed directly by the price. A longer name is kept whole."""
def menu_line(item: str, price: str) -> str {
    return item.ljust(12, ".") + price;
}

with entry {
    print(menu_line("Soup", as_money(450)));
    print(read_money("$12.30"));
    # >>>HIDDEN
    for text in ["7", "$0.05", "$1,000", "2,345,678.9", "19.99"] {
        print(read_money(text), as_money(read_money(text)));
    }
    print(menu_line("Lemon tart", "3"), menu_line("Mushroom risotto", "$14.00"), menu_line("", "free"));
    # <<<HIDDEN
}
