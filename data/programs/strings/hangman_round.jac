obj Hangman {
    has word: str;
    has tried: str = "";

    """Add the letter, in lower case, to the end of the tried letters."""
    def guess(letter: str) {
        self.tried += letter.lower();
    }

    """Return the word's letters separated by single spaces, with an underscore in place of each letter that has not been tried."""
    def masked -> str {
        return " ".join([ch if ch in self.tried else "_" for ch in self.word]);
    }

    """Return "won" if every letter of the word has been tried. Otherwise count the distinct tried letters that are not in the word: return "lost" at four or more, and else how many more such misses would lose the game, in the form "lives: 3"."""
    def verdict -> str {
        if set(self.word) <= set(self.tried) {
            return "won";
        }
        lives = 4 - len(set(self.tried) - set(self.word));
        return f"lives: {lives}" if lives > 0 else "lost";
    }
}

with entry {
    game = Hangman(word="banjo");
    game.guess("A");
    game.guess("t");
    print(game.masked(), game.verdict());
    # >>>HIDDEN
    for (word, letters) in [("level", "LxxeV"), ("oboe", "aiOuyz"), ("aa", "a")] {
        h = Hangman(word=word);
        for letter in letters {
            h.guess(letter);
            print(h.tried, h.masked(), h.verdict());
        }
    }
    # <<<HIDDEN
}
