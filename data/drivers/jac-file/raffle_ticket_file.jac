# >>>FILE id="raffle_ticket_file" family="objects" source="raffle_ticket" instruction="Write an obj RaffleTicket with the fields buyer: str, without a default, and number: int, declared by postinit, followed by the static field issued: int = 0. Its postinit method, with no parameters and no return type, raises the class-wide issued count by one and makes the new count this ticket's number. Its method stub, with no parameters and returning str, gives the number padded with zeros to three digits, a slash and the buyer, such as '007/Ann'."
obj RaffleTicket {
    has buyer: str;
    has number: int by postinit;
    static has issued: int = 0;

    def postinit {
        RaffleTicket.issued += 1;
        self.number = RaffleTicket.issued;
    }

    def stub -> str {
        return f"{self.number:03d}/{self.buyer}";
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    RaffleTicket.issued = 0;
    tickets = [RaffleTicket(buyer=name) for name in ["Pat", "Lou", "Pat"]];
    print([t.stub() for t in tickets], RaffleTicket.issued);
    RaffleTicket.issued = 98;
    print(RaffleTicket(buyer="Dee").stub(), RaffleTicket(buyer="Moe").number, tickets[0].number);
}
# <<<HIDDEN
