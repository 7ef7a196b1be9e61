obj Author {
    has name: str;

    """Return the last whitespace-separated word of the name."""
    def surname -> str {
        return self.name.split()[-1];
    }

    """Return the first letter of every word of the name in upper case, each followed by a full stop, with no spaces, such as "J.R.T." for three words."""
    def initials -> str {
        return "".join([word[0].upper() + "." for word in self.name.split()]);
    }
}

"""Return the authors' surnames as a credit: "Anonymous" for none, the surname alone for one, "Ash and Bell" for two, "Ash, Bell and Cole" for three, and for more only the first surname followed by a space and "et al." with its full stop."""
def credit_line(authors: list[Author]) -> str {
    names = [author.surname() for author in authors];
    if not names {
        return "Anonymous";
    }
    if len(names) > 3 {
        return names[0] + " et al.";
    }
    last = names.pop();
    return ", ".join(names) + " and " + last if names else last;
}

with entry {
    pair = [Author(name="Terry Pratchett"), Author(name="Neil Gaiman")];
    print(pair[0].surname(), pair[1].initials());
    print(credit_line(pair));
    # >>>HIDDEN
    crowd = [Author(name=n) for n in ["Homer", "ursula k le Guin", " Mary  Shelley ", "Jorge Luis Borges", "bell hooks"]];
    print([(a.surname(), a.initials()) for a in crowd]);
    for n in range(6) {
        print(credit_line(crowd[:n]));
    }
    # <<<HIDDEN
}
