obj SeatError(Exception) {
    has seat: int;
}

obj NoSuchSeat(SeatError) {}
obj SeatTaken(SeatError) {}

obj Stalls {
    has size: int;
    has sold: list[int] = [];

    """Append the seat to the sold seats. Seats are numbered from 1 to the size: raise the no-such-seat error for any other number and the seat-taken error for one already sold, each holding the seat."""
    def reserve(seat: int) {
        if seat < 1 or seat > self.size {
            raise NoSuchSeat(seat=seat);
        } elif seat in self.sold {
            raise SeatTaken(seat=seat);
        }
        self.sold.append(seat);
    }

    """Reserve all the seats in order, or none: if any seat error occurs, restore the sold seats to what they were before this call and raise the same error again."""
    def reserve_party(seats: list[int]) {
        snapshot = list(self.sold);
        try {
            for seat in seats {
                self.reserve(seat);
            }
        } except SeatError {
            self.sold = snapshot;
            raise;
        }
    }

    """Reserve the seats as a party and return "enjoy the show". If a seat is taken return a text such as "4 is taken", and if one does not exist a text such as "no seat 99"."""
    def box_office(seats: list[int]) -> str {
        try {
            self.reserve_party(seats);
            return "enjoy the show";
        } except SeatTaken as taken {
            return f"{taken.seat} is taken";
        } except NoSuchSeat as unknown {
            return f"no seat {unknown.seat}";
        }
    }
}

with entry {
    stalls = Stalls(size=10);
    print(stalls.box_office([3, 4]));
    print(stalls.box_office([5, 3]), stalls.sold);
    # >>>HIDDEN
    attic = Stalls(size=6, sold=[2]);
    for seats in [[6, 1], [3, 7], [0], [4, 5, 4], [], [5, 2], [5, 3]] {
        print(attic.box_office(seats), attic.sold);
    }
    # <<<HIDDEN
}
