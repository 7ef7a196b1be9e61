node Farm {
    has milk: int;
    has paid: int = 0;

    can pump with Truck entry;
    can bill with Truck exit;
}

walker Truck {
    has price: int;
    has load: int = 0;

    can drive with Farm entry;
    def room(size: int) -> int;
}

"""Increase the visiting truck's load by this farm's milk."""
impl Farm.pump with Truck entry {
    visitor.load += self.milk;
}

"""Set paid to this farm's milk times the visiting truck's price."""
impl Farm.bill with Truck exit {
    self.paid = self.milk * visitor.price;
}

"""Carry on to the farms this one points to; where there are none, print "last stop"."""
impl Truck.drive with Farm entry {
    visit [-->] else {
        print("last stop");
    }
}

"""Return what remains of the size once the load is taken off it."""
impl Truck.room(size: int) -> int {
    return size - self.load;
}

with entry {
    glen = Farm(300);
    print((glen spawn Truck(2)).room(900), glen.paid);
    # >>>HIDDEN
    moor = Farm(milk=45);
    moor ++> glen ++> Farm(milk=120);
    t = moor spawn Truck(price=7, load=10);
    print(t.room(500), t.room(100), moor.paid, glen.paid);
    # <<<HIDDEN
}
