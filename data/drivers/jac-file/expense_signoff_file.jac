# >>>FILE id="expense_signoff_file" family="impls" source="expense_signoff" instruction="Declare a node Approver with fields title: str, ceiling: int and on_leave: bool = False. Declare a walker Claim with fields amount: int, hops: int = 0 and signed_by: str = 'board', and an ability escalate on Approver entry. If the approver is not on leave and the amount is at most the ceiling, it sets signed_by to the approver's title and goes no further. Otherwise it adds 1 to hops and visits the approvers this one points to."
node Approver {
    has title: str;
    has ceiling: int;
    has on_leave: bool = False;
}

walker Claim {
    has amount: int;
    has hops: int = 0;
    has signed_by: str = "board";

    can escalate with Approver entry;
}

impl Claim.escalate with Approver entry {
    if self.amount <= here.ceiling and not here.on_leave {
        self.signed_by = here.title;
    } else {
        self.hops += 1;
        visit [-->];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    lead = Approver(title="lead", ceiling=200);
    lead ++> Approver(title="head", ceiling=5000, on_leave=True) ++> Approver(title="director", ceiling=20000);
    for euros in [3, 200, 201, 20001] {
        claim = lead spawn Claim(amount=euros);
        print(claim.signed_by, claim.hops);
    }
}
# <<<HIDDEN
