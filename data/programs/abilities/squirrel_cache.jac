node Stump {
    has nuts: list[str] = [];

    """Add everything in the visiting squirrel's cheeks to the end of this stump's nuts, and empty the cheeks."""
    can store with Squirrel entry {
        self.nuts.extend(visitor.cheeks);
        visitor.cheeks.clear();
    }

    """Remove the last of the nuts, if there are any."""
    can raid with Jay entry {
        if self.nuts {
            self.nuts.pop();
        }
    }

    """Whoever is leaving, print the number of nuts and the word "hidden", separated by a space."""
    can count with exit {
        print(len(self.nuts), "hidden");
    }
}

walker Squirrel {
    has cheeks: list[str];
}

walker Jay {
    """Print "screech" if there is an "acorn" among this stump's nuts."""
    can spy with Stump exit {
        if "acorn" in here.nuts {
            print("screech");
        }
    }
}

with entry {
    elm = Stump();
    elm spawn Squirrel(["acorn", "hazel"]);
    elm spawn Jay();
    # >>>HIDDEN
    print((elm spawn Squirrel(["beech", "pecan", "pine"])).cheeks, elm.nuts);
    elm spawn Jay();
    print(elm.nuts);
    Stump() spawn Jay();
    Stump(nuts=["hazel", "beech"]) spawn Jay();
    # <<<HIDDEN
}
