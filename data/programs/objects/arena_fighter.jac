obj Fighter {
    has name: str;
    has health: int;
    has power: int;

    """Lower the health by the damage, but never below zero."""
    def hurt(damage: int) {
        self.health = max(0, self.health - damage);
    }
}

obj Knight(Fighter) {
    has shield: int = 0;

    """The shield soaks up as much of the damage as it has points, and loses those points. Pass whatever damage is left to the inherited hurt method."""
    def absorb(damage: int) {
        soaked = min(self.shield, damage);
        self.shield -= soaked;
        super.hurt(damage - soaked);
    }

    override def hurt(damage: int) {
        self.absorb(damage);
    }
}

"""The two fighters take turns hurting each other by their own power, the first fighter starting. After each blow print a line such as "Ada hits Bo: 4 left", with the defender's remaining health. Stop as soon as a defender has no health left, and return the winner's name and the number of blows, such as "Ada wins in 3"."""
def duel(first: Fighter, second: Fighter) -> str {
    (attacker, defender) = (first, second);
    blows = 0;
    while True {
        defender.hurt(attacker.power);
        blows += 1;
        print(f"{attacker.name} hits {defender.name}: {defender.health} left");
        if defender.health == 0 {
            return f"{attacker.name} wins in {blows}";
        }
        (attacker, defender) = (defender, attacker);
    }
}

with entry {
    print(duel(Fighter(name="Orc", health=7, power=4), Knight(name="Kay", health=6, power=5, shield=3)));
    # >>>HIDDEN
    print(duel(Fighter(name="Giant", health=2, power=30), Fighter(name="Imp", health=9, power=9)));
    sir = Knight(name="Bors", health=5, power=1, shield=7);
    print(duel(sir, Fighter(name="Wolf", health=5, power=3)), sir.shield);
    lady = Knight(name="Eve", health=8, power=2, shield=10);
    lady.hurt(4);
    print(lady.shield, lady.health);
    # <<<HIDDEN
}
