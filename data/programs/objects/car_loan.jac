obj Debt {
    has owed: int;

    """Store the principal as the amount owed."""
    def init(principal: int) {
        self.owed = principal;
    }

    """Lower the amount owed by the payment, stopping at zero."""
    def repay(payment: int) {
        self.owed = max(0, self.owed - payment);
    }
}

obj CarLoan(Debt) {
    has monthly: int;

    """Run the parent's constructor with the price less the deposit, then make the monthly payment a twelfth of what is owed, rounded down."""
    def init(price: int, deposit: int) {
        super.init(price - deposit);
        self.monthly = self.owed // 12;
    }

    """Repay the monthly payment once and return what is still owed."""
    def pay_month -> int {
        self.repay(self.monthly);
        return self.owed;
    }
}

with entry {
    loan = CarLoan(1500, 300);
    print(loan.monthly, loan.pay_month());
    # >>>HIDDEN
    van = CarLoan(9000, 1111);
    print(van.owed, van.monthly, van.pay_month(), van.pay_month());
    iou = Debt(30);
    for part in [12, 17, 5] {
        iou.repay(part);
        print(iou.owed);
    }
    # <<<HIDDEN
}
