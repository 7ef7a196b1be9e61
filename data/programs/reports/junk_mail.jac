node Message {
    has subject: str;
}

walker Reader {
    """Queue all the messages under the root."""
    can open_inbox with Root entry {
        visit [-->[?:Message]];
    }

    """Pass over a message whose subject contains "$"; for any other, report the subject in lower case."""
    can read with Message entry {
        if "$" in here.subject {
            skip;
        }
        report here.subject.lower();
    }
}

"""Spawn a Reader on the root and return how many reports it made."""
def kept() -> int {
    return len((root spawn Reader()).reports);
}

"""Return the first report of a Reader spawned on the message, or "junk" if it made none."""
def preview(mail: Message) -> str {
    found = (mail spawn Reader()).reports;
    return found[0] if found else "junk";
}

with entry {
    root ++> Message(subject="Lunch");
    print(kept(), preview(Message(subject="Win $5")));
    # >>>HIDDEN
    root ++> [Message(subject="$ now"), Message(subject="Re: Plans"), Message(subject="TAX")];
    print(kept(), preview(Message(subject="Hello Sam")));
    print([preview(m) for m in [root-->]]);
    # <<<HIDDEN
}
