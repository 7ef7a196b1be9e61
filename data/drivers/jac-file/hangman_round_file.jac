# >>>FILE id="hangman_round_file" family="strings" source="hangman_round" instruction="Write an obj Hangman with the fields word: str, without a default, and tried: str, whose default is the empty string. Its method guess(letter: str), with no return type, adds the letter in lower case to the end of tried. Its method masked, with no parameters and returning str, gives the word's letters separated by single spaces, with an underscore in place of each letter that is not in tried."
obj Hangman {
    has word: str;
    has tried: str = "";

    def guess(letter: str) {
        self.tried += letter.lower();
    }

    def masked -> str {
        return " ".join([ch if ch in self.tried else "_" for ch in self.word]);
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    game = Hangman(word="cello");
    print(game.masked());
    for letter in "LzclEo" {
        game.guess(letter);
        print(game.tried, game.masked());
    }
}
# <<<HIDDEN
