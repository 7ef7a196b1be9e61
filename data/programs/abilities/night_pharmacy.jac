node Counter {
    has stock: dict[str, int];
    has clashes: list[tuple[str, str]] = [];

    """Return, sorted alphabetically, those of the drugs being taken that form a clash pair with the given drug, in either order."""
    def conflicts(drug: str, taking: list[str]) -> list[str] {
        return sorted(
            [other for other in taking if (drug, other) in self.clashes or (other, drug) in self.clashes]
        );
    }

    """Work through the customer's script in alphabetical order of drug. If a drug conflicts with what the customer is taking, print "refuse DRUG: LIST", the conflicts joined by ", ", and strike it from the script. Otherwise, if this counter has none (a missing drug counts as none), leave it. Otherwise hand over as many tablets as stock and script allow, lowering both, print "give N DRUG", add the drug to what the customer is taking unless it is there already, and strike it from the script if nothing more is owed. Afterwards, if the script is empty print "done"; if not, send the customer to the next counters, or, when there are none, print "owed N" with the total tablets outstanding."""
    can dispense with Customer entry {
        for (drug, owed) in sorted(visitor.script.items()) {
            risky = self.conflicts(drug, visitor.taking);
            given = min(owed, self.stock.get(drug, 0));
            if risky {
                print(f"refuse {drug}: {', '.join(risky)}");
                visitor.script.pop(drug);
            } elif given > 0 {
                self.stock[drug] -= given;
                visitor.script[drug] -= given;
                print(f"give {given} {drug}");
                if drug not in visitor.taking {
                    visitor.taking.append(drug);
                }
                if given == owed {
                    visitor.script.pop(drug);
                }
            }
        }
        if visitor.script {
            visit [-->] else {
                print(f"owed {sum(visitor.script.values())}");
            }
        } else {
            print("done");
        }
    }

    """Add the courier's quantity to this counter's stock of the courier's drug, which may not be listed yet."""
    can restock with Courier entry {
        self.stock[visitor.drug] = visitor.quantity + self.stock.get(visitor.drug, 0);
    }
}

walker Customer {
    has script: dict[str, int];
    has taking: list[str] = [];
}

walker Courier {
    has drug: str;
    has quantity: int;
}

with entry {
    town = Counter(stock={"aspirin": 30}, clashes=[("warfarin", "aspirin")]);
    town spawn Courier(drug="statin", quantity=10);
    town spawn Customer(script={"statin": 28, "aspirin": 14}, taking=["warfarin"]);
    # >>>HIDDEN
    rules = [("codeine", "diazepam"), ("zopiclone", "diazepam"), ("iron", "zinc")];
    first = Counter(stock={"codeine": 5, "diazepam": 9, "iron": 0, "zinc": 1}, clashes=rules);
    second = Counter(stock={"codeine": 1}, clashes=rules);
    first ++> second;
    second spawn Courier(drug="codeine", quantity=19);
    buyer = first spawn Customer(script={"diazepam": 2, "codeine": 12}, taking=["zopiclone"]);
    print(buyer.script, buyer.taking, first.stock, second.stock);
    buyer = first spawn Customer(script={"zinc": 4, "insulin": 6, "iron": 3, "diazepam": 9});
    print(buyer.script, buyer.taking, first.stock);
    first spawn Customer(script={});
    # <<<HIDDEN
}
