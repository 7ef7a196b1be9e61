# >>>FILE id="author_names_file" family="strings" source="author_names" instruction="Write an obj Author with the field name: str, without a default, and two methods that take no parameters and return str. The method surname gives the last whitespace-separated word of the name. The method initials gives the first letter of every word in upper case, each followed by a full stop, with no spaces, such as 'J.R.T.' for three words."
obj Author {
    has name: str;

    def surname -> str {
        return self.name.split()[-1];
    }

    def initials -> str {
        return "".join([word[0].upper() + "." for word in self.name.split()]);
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    for name in ["Sappho", "Simone de Beauvoir", "  e e  cummings ", "Italo Calvino"] {
        writer = Author(name=name);
        print(writer.surname(), writer.initials());
    }
}
# <<<HIDDEN
