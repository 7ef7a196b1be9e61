# >>>FILE id="night_flights_file" family="edges" source="night_flights" instruction="Declare an edge Flight with fields leaves: int and hours: int, and a method lands() -> int that returns the hour of the day at which it lands: the hour it leaves plus its hours, wrapped round a 24-hour clock."
edge Flight {
    has leaves: int;
    has hours: int;

    def lands -> int {
        return (self.leaves + self.hours) % 24;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    for (h, n) in [(9, 4), (22, 1), (23, 1), (20, 30), (17, 9)] {
        print(Flight(leaves=h, hours=n).lands());
    }
}
# <<<HIDDEN
