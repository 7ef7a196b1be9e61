obj RaffleTicket {
    has buyer: str;
    has number: int by postinit;
    static has issued: int = 0;

    """Raise the class-wide count of issued tickets by one and make the new count this ticket's number."""
    def postinit {
        RaffleTicket.issued += 1;
        self.number = RaffleTicket.issued;
    }

    """Return the ticket's number padded with zeros to three digits, a slash and the buyer, such as "007/Ann"."""
    def stub -> str {
        return f"{self.number:03d}/{self.buyer}";
    }

    """Return the money raised when every ticket issued so far was sold at the given price."""
    static def takings(price: int) -> int {
        return RaffleTicket.issued * price;
    }
}

with entry {
    print(RaffleTicket(buyer="Ines").stub());
    print(RaffleTicket(buyer="Omar").stub());
    print(RaffleTicket.takings(5));
    # >>>HIDDEN
    batch = [RaffleTicket(buyer="Club") for _ in range(9)];
    print(batch[0].stub(), batch[-1].stub(), RaffleTicket.takings(3));
    RaffleTicket.issued = 999;
    print(RaffleTicket(buyer="Zed").stub(), RaffleTicket.takings(2), RaffleTicket.takings(0));
    # <<<HIDDEN
}
