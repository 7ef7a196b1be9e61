node Flatmate {
    has name: str;
}

edge Owes {
    has euros: int;
}

"""Record that the debtor borrows a positive amount from the lender. An Owes edge points from debtor to lender. Net the amount against any Owes edge between the two, in either direction, so that afterwards a single edge with a positive sum points from whoever is in debt, or there is no edge if they are even."""
def borrow(debtor: Flatmate, lender: Flatmate, amount: int) {
    for earlier in [edge debtor ->:Owes:-> lender] {
        amount += earlier.euros;
        del earlier;
    }
    for opposite in [edge lender ->:Owes:-> debtor] {
        amount -= opposite.euros;
        del opposite;
    }
    if amount > 0 {
        debtor +>:Owes(euros=amount):+> lender;
    } elif amount < 0 {
        lender +>:Owes(euros=-amount):+> debtor;
    }
}

"""Return the euros on the person's incoming Owes edges minus the euros on the outgoing ones."""
def standing(person: Flatmate) -> int {
    credit = sum([o.euros for o in [edge person <-:Owes:<-]]);
    return credit - sum([o.euros for o in [edge person ->:Owes:->]]);
}

"""Remove all edges, of any type, that go from the debtor to the lender."""
def forgive(lender: Flatmate, debtor: Flatmate) {
    debtor del --> lender;
}

with entry {
    eva = Flatmate(name="Eva");
    tom = Flatmate(name="Tom");
    borrow(eva, tom, 20);
    print(standing(tom));
    forgive(tom, eva);
    print(standing(tom));
    # >>>HIDDEN
    uma = Flatmate(name="Uma");
    borrow(tom, uma, 9);
    for (a, b, n) in [(eva, tom, 5), (eva, tom, 7), (tom, eva, 11), (tom, eva, 1), (eva, tom, 3), (tom, eva, 4), (tom, eva, 6)] {
        borrow(a, b, n);
        print([o.euros for o in [edge eva -->]], [o.euros for o in [edge tom --> eva]], standing(tom));
    }
    forgive(tom, uma);
    print(standing(uma));
    forgive(uma, tom);
    print(standing(uma), standing(tom), standing(eva));
    # <<<HIDDEN
}
