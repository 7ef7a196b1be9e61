# >>>FILE id="theatre_seats_file" family="errors" source="theatre_seats" instruction="Write an obj SeatError that inherits from Exception and has the field seat: int, without a default, and two empty objs, NoSuchSeat and SeatTaken, that inherit from SeatError. Write an obj Stalls with the fields size: int, without a default, and sold: list[int] = []. Its method reserve(seat: int), with no return type, appends the seat to sold, but raises NoSuchSeat for a number outside 1 to size and SeatTaken for a seat already sold, each holding the seat. Its method reserve_party(seats: list[int]), with no return type, reserves all the seats in order or none: on any SeatError it restores sold to what it was before the call and raises the same error again."
obj SeatError(Exception) {
    has seat: int;
}
obj NoSuchSeat(SeatError) {}
obj SeatTaken(SeatError) {}

obj Stalls {
    has size: int;
    has sold: list[int] = [];

    def reserve(seat: int) {
        if seat < 1 or seat > self.size {
            raise NoSuchSeat(seat=seat);
        } elif seat in self.sold {
            raise SeatTaken(seat=seat);
        }
        self.sold.append(seat);
    }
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
}
# <<<FILE
# >>>HIDDEN
with entry {
    stalls = Stalls(size=8);
    stalls.reserve(4);
    for seats in [[8, 1], [2, 9], [0], [3, 4], [5, 5], [], [7, 2]] {
        try {
            stalls.reserve_party(seats);
        } except SeatTaken as taken {
            print("taken", taken.seat);
        } except NoSuchSeat as unknown {
            print("unknown", unknown.seat);
        }
        print(stalls.sold);
    }
}
# <<<HIDDEN
