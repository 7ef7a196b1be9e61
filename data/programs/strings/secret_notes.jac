glob ALPHABET: str = "abcdefghijklmnopqrstuvwxyz";

"""Return the text written backwards."""
def backwards(text: str) -> str {
    return text[::-1];
}

"""Return the lower-case letter that is the given number of places further on in the alphabet, wrapping around at either end."""
def shift_letter(letter: str, places: int) -> str {
    return ALPHABET[(ALPHABET.index(letter) + places) % 26];
}

"""Encrypt the text with the lower-case key. Each letter of the text is shifted forward by the alphabet position of the next key letter, where a is 0, and keeps its case; the key repeats as needed. Other characters are copied and do not use up a key letter."""
def vigenere(text: str, key: str) -> str {
    secret = "";
    used = 0;
    for ch in text {
        if ch.isalpha() {
            places = ALPHABET.find(key[used % len(key)]);
            moved = shift_letter(ch.lower(), places);
            secret += moved.upper() if ch.isupper() else moved;
            used += 1;
        } else {
            secret += ch;
        }
    }
    return secret;
}

with entry {
    print(backwards("drawer"), shift_letter("c", 3));
    print(vigenere("Meet me", "bc"));
    # >>>HIDDEN
    print(backwards("No lemon, 2"), [backwards("")], shift_letter("z", 1), shift_letter("b", -4), shift_letter("m", 60));
    print(vigenere("At 9, by the ZOO gate!", "lemon"), vigenere("xyz", "a"), vigenere("42?", "key"));
    # <<<HIDDEN
}
