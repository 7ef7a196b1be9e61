"""Return the text with each run of whitespace reduced to one space and none at either end."""
def tidy(text: str) -> str {
    return " ".join(text.split());
}

"""Return the text with every "&" written out as "and"."""
def spell_out(text: str) -> str {
    return text.replace("&", "and");
}

"""Return the text with its first character in upper case and the others untouched. It may be empty."""
def upper_first(text: str) -> str {
    return text[:1].upper() + text[1:];
}

"""Strip trailing whitespace from the text and return it, adding a full stop unless it then ends with one."""
def finish(text: str) -> str {
    text = text.rstrip();
    if text.endswith(".") {
        return text;
    }
    return text + ".";
}

with entry {
    draft = "pen  & ink ";
    print(tidy(draft), spell_out(draft));
    print(upper_first(draft), finish(draft));
    # >>>HIDDEN
    for t in ["  to Rome &\tback. ", "", "a BBC R&D & art show", "Done."] {
        print([tidy(t), spell_out(t), upper_first(t), finish(t)]);
    }
    # <<<HIDDEN
}
