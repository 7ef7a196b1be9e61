# >>>FILE id="flatmate_debts_file" family="edges" source="flatmate_debts" instruction="Declare a node Flatmate with a field name: str, and an edge Owes with a field euros: int. An Owes edge is made to point from debtor to lender. Write a function borrow(debtor: Flatmate, lender: Flatmate, amount: int), with no return type, that records a loan of a positive amount. It nets the amount against any Owes edge between the two, in either direction, so that afterwards a single Owes edge with positive euros points from whoever is in debt, or there is no edge if they are even."
node Flatmate {
    has name: str;
}

edge Owes {
    has euros: int;
}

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
# <<<FILE
# >>>HIDDEN
with entry {
    (eva, tom, uma) = [Flatmate(name=n) for n in ["Eva", "Tom", "Uma"]];
    borrow(tom, uma, 9);
    for (a, b, n) in [(eva, tom, 5), (eva, tom, 7), (tom, eva, 11), (tom, eva, 1), (eva, tom, 3), (tom, eva, 4), (tom, eva, 6)] {
        borrow(a, b, n);
        print([o.euros for o in [edge eva ->:Owes:->]], [o.euros for o in [edge eva <-:Owes:<-]]);
    }
    print([o.euros for o in [edge uma <-:Owes:<-]]);
}
# <<<HIDDEN
