glob VOWELS: str = "aeiouy";

"""Return whether the two words end in the same two letters."""
def rhymes(first: str, second: str) -> bool {
    return first[-2:] == second[-2:];
}

"""Return the number of syllables in a lower-case word, counted as the number of runs of consecutive vowels. A word that ends in e has one fewer, but every word has at least one."""
def syllables(word: str) -> int {
    marked = "".join([c if c in VOWELS else " " for c in word]);
    runs = len(marked.split());
    if word.endswith("e") {
        runs -= 1;
    }
    return max(runs, 1);
}

"""Return the rhyme scheme of the lines' last words, such as ABAB. A word takes the letter of an earlier word it rhymes with, and otherwise the next unused capital letter, starting from A."""
def rhyme_scheme(endings: list[str]) -> str {
    sounds: list[str] = [];
    scheme = "";
    for word in endings {
        matches = [i for (i, sound) in enumerate(sounds) if rhymes(sound, word)];
        if not matches {
            matches = [len(sounds)];
            sounds.append(word);
        }
        scheme += chr(ord("A") + matches[0]);
    }
    return scheme;
}

with entry {
    print(rhymes("moon", "soon"), syllables("window"));
    print(rhyme_scheme(["day", "night", "may", "light"]));
    # >>>HIDDEN
    print([rhymes(a, b) for (a, b) in [("cat", "hat"), ("cat", "cut"), ("sing", "sink"), ("go", "ago")]]);
    print([syllables(w) for w in ["the", "beautiful", "stone", "rhythm", "psst", "anyone", "eerie", "universe"]]);
    print(rhyme_scheme(["red", "bed", "sky", "tree", "free", "fed", "dusk"]), [rhyme_scheme([])]);
    # <<<HIDDEN
}
