# >>>FILE id="vaccine_fridge_file" family="reports" source="vaccine_fridge" instruction="Declare a node Vial with the fields lot: str and expiry: int, and a walker Discard with the field today: int. Discard's ability find_stale, on Root entry, visits just those vials under the root whose expiry is less than today. Its ability bin_it, on Vial entry, reports the string 'binned LOT' with the vial's lot and deletes the vial from the graph."
node Vial {
    has lot: str;
    has expiry: int;
}

walker Discard {
    has today: int;

    can find_stale with Root entry {
        visit [-->[?:Vial, expiry < self.today]];
    }

    can bin_it with Vial entry {
        report "binned " + here.lot;
        del here;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    root ++> [Vial(lot="P7", expiry=14), Vial(lot="Q1", expiry=15), Vial(lot="R9", expiry=2), Vial(lot="S3", expiry=60)];
    for day in [1, 15, 15, 16] {
        print((root spawn Discard(today=day)).reports, [v.lot for v in [root-->]]);
    }
}
# <<<HIDDEN
