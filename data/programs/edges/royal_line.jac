node Royal {
    has name: str;
    has born: int;
    has alive: bool = True;
}

edge Child {
    has lawful: bool = True;
}

"""Create a royal with this name and birth year, connect the parent to it with a Child edge whose lawful flag is the given one, and return the new royal."""
def birth(parent: Royal, name: str, born: int, lawful: bool = True) -> Royal {
    baby = Royal(name=name, born=born);
    parent +>:Child(lawful=lawful):+> baby;
    return baby;
}

"""Return the names in the line of succession below the monarch, who is not listed. Only lawful Child edges count. Children come eldest first, and each child is followed by that child's own whole line before the next sibling. The dead are left out, but their descendants keep their places."""
def succession(monarch: Royal) -> list[str] {
    heirs = sorted(
        [monarch ->:Child:lawful == True:->],
        key=lambda (r: Royal) -> int { return r.born; }
    );
    line: list[str] = [];
    for heir in heirs {
        if heir.alive {
            line.append(heir.name);
        }
        line.extend(succession(heir));
    }
    return line;
}

"""Return the name of the royal's parent, found over the incoming Child edge, or "unknown" if there is none."""
def parent_name(royal: Royal) -> str {
    parents = [royal <-:Child:<-];
    return parents[0].name if parents else "unknown";
}

with entry {
    king = Royal(name="Aldric", born=1301);
    maud = birth(king, "Maud", 1328);
    birth(king, "Edmund", 1325);
    print(succession(king), parent_name(maud));
    # >>>HIDDEN
    hugh = birth(king, "Hugh", 1322);
    fitz = birth(king, "Fitz", 1320, False);
    birth(fitz, "Ralph", 1344);
    birth(hugh, "Joan", 1349);
    ann = birth(hugh, "Ann", 1346);
    birth(ann, "Piers", 1366);
    hugh.alive = False;
    print(succession(king), succession(fitz), succession(maud));
    print(parent_name(king), parent_name(ann), parent_name(fitz), ann.born);
    # <<<HIDDEN
}
