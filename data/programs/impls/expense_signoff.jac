node Approver {
    has title: str;
    has ceiling: int;
    has on_leave: bool = False;

    def may_sign(amount: int) -> bool;
}

walker Claim {
    has amount: int;
    has hops: int = 0;

    can escalate with Approver entry;
    def is_slow -> bool;
}

"""Return whether the amount is at most this approver's ceiling and the approver is not on leave."""
impl Approver.may_sign(amount: int) -> bool {
    return amount <= self.ceiling and not self.on_leave;
}

"""If this approver may sign the amount, report the approver's title and go no further. Otherwise count one more hop and visit the approver this one points to, or report "board" if there is none."""
impl Claim.escalate with Approver entry {
    if here.may_sign(self.amount) {
        report here.title;
    } else {
        self.hops += 1;
        visit [-->] else {
            report "board";
        }
    }
}

"""Return whether the claim has made 2 hops or more."""
impl Claim.is_slow -> bool {
    return self.hops >= 2;
}

with entry {
    lead = Approver(title="lead", ceiling=200);
    head = Approver(title="head", ceiling=5000);
    lead ++> head;
    print((lead spawn Claim(amount=900)).is_slow());
    # >>>HIDDEN
    head ++> Approver(title="director", ceiling=20000);
    for euros in [200, 201, 5001, 99999] {
        claim = lead spawn Claim(amount=euros);
        print(claim.hops, claim.is_slow(), claim.reports);
    }
    lead.on_leave = True;
    lead spawn Claim(amount=5);
    # <<<HIDDEN
}
