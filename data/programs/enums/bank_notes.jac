enum Note: int { FIVE = 5, TEN = 10, TWENTY = 20, FIFTY = 50 }

"""Return what is left of the note after paying the price."""
def change(note: Note, price: int) -> int {
    return note - price;
}

"""Return the most valuable note in the wallet, which is never empty."""
def top_note(wallet: list[Note]) -> Note {
    return max(wallet);
}

"""Return the smallest note worth at least the price, or None if no note is enough."""
def enough_for(price: int) -> Note | None {
    for note in Note {
        if note >= price {
            return note;
        }
    }
    return None;
}

"""Return whether some note is worth exactly the amount."""
def is_issued(amount: int) -> bool {
    return any([note == amount for note in Note]);
}

with entry {
    best = top_note([Note.TEN, Note.TWENTY]);
    print(change(best, 13), enough_for(8), is_issued(15));
    # >>>HIDDEN
    for n in [1, 5, 6, 20, 50, 51] {
        print(repr(enough_for(n)), is_issued(n), change(Note.FIFTY, n));
    }
    print(top_note([Note.FIVE]).name, top_note([Note.TEN, Note.FIFTY, Note.FIVE]).name, change(Note.FIVE, 2));
    # <<<HIDDEN
}
