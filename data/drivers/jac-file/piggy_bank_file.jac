# >>>FILE id="piggy_bank_file" family="objects" source="piggy_bank" instruction="Write an obj PiggyBank with the fields cents: int = 0 and goal: int = 500. Its method drop(coin: int), with no return type, adds the coin to cents. Its method reached, with no parameters and returning bool, tells whether cents is at least the goal."
obj PiggyBank {
    has cents: int = 0;
    has goal: int = 500;

    def drop(coin: int) {
        self.cents += coin;
    }

    def reached -> bool {
        return self.cents >= self.goal;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    pig = PiggyBank();
    print(pig.cents, pig.goal, pig.reached());
    jar = PiggyBank(cents=3, goal=30);
    for coin in [26, 1, 10] {
        jar.drop(coin);
        print(jar.cents, jar.reached());
    }
}
# <<<HIDDEN
