"""Return the temperature with its sign always shown and "C" after it, such as "+4C" or "+0C"."""
def signed(temp: int) -> str {
    return f"{temp:+d}C";
}

"""Return the chance, a fraction of 1, as a percentage without decimals followed by " rain", such as "40% rain"."""
def odds(chance: float) -> str {
    return f"{chance:.0%} rain";
}

"""Return the first three letters of the day in upper case."""
def short_day(day: str) -> str {
    return day[:3].upper();
}

"""Return one "TOWN: SKY" item for each entry, spelled as in the dict and joined by " | "."""
def ticker(skies: dict[str, str]) -> str {
    items = [f"{town}: {sky}" for (town, sky) in skies.items()];
    return " | ".join(items);
}

with entry {
    print(short_day("Monday"), signed(4), odds(0.4));
    print(ticker({"York": "fog", "Bath": "sun"}));
    # >>>HIDDEN
    print(signed(0), signed(-12), signed(31), odds(0.0), odds(0.876), odds(1.0));
    print(short_day("saturday"), short_day("Thu"), [ticker({})]);
    print(ticker({"Hull": "hail"}), ticker({"Ely": "mist", "Ayr": "snow", "Rye": "gale"}));
    # <<<HIDDEN
}
