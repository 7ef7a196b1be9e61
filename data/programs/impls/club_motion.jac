obj Motion {
    has members: int;
    has ballots: dict[str, str] = {};

    def cast(voter: str, choice: str);
    def quorate -> bool;
    def verdict(chair: str) -> str;
}

"""Store the choice, in lower case, in the ballots under the voter's name, replacing any earlier one."""
impl Motion.cast(voter: str, choice: str) {
    self.ballots[voter] = choice.lower();
}

"""Return whether more than half of the members have cast a ballot."""
impl Motion.quorate -> bool {
    return 2 * len(self.ballots) > self.members;
}

"""Return "adjourned" if the motion is not quorate. Otherwise count the "aye" and "no" ballots, ignoring any others, and return "carried A-N" or "lost A-N" with the ayes and the noes. It is carried when there are more ayes, or when the counts are equal and the chair cast an "aye". The chair might have cast no ballot."""
impl Motion.verdict(chair: str) -> str {
    if not self.quorate() {
        return "adjourned";
    }
    choices = list(self.ballots.values());
    ayes = choices.count("aye");
    noes = choices.count("no");
    if ayes == noes {
        passed = self.ballots.get(chair) == "aye";
    } else {
        passed = noes < ayes;
    }
    word = "carried" if passed else "lost";
    return f"{word} {ayes}-{noes}";
}

with entry {
    dues = Motion(members=3);
    dues.cast("Pam", "AYE");
    dues.cast("Rob", "aye");
    print(dues.quorate(), dues.verdict("Pam"));
    # >>>HIDDEN
    roof = Motion(members=4);
    roof.cast("Sue", "No");
    roof.cast("Ted", "aye");
    print(roof.quorate(), roof.verdict("Ted"));
    roof.cast("Una", "Abstain");
    print(roof.quorate(), [roof.verdict(c) for c in ["Sue", "Ted", "Una", "Val"]]);
    roof.cast("Una", "NO");
    print(roof.verdict("Ted"), roof.ballots);
    wide = Motion(members=9, ballots={v: "aye" for v in "abcde"});
    print(wide.quorate(), Motion(members=1).quorate());
    # <<<HIDDEN
}
