# >>>FILE id="arena_fighter_file" family="objects" source="arena_fighter" instruction="Write an obj Fighter with the fields name: str and health: int, without defaults, and a method hurt(damage: int), with no return type, that lowers health by the damage but never below zero. Write an obj Knight that inherits from Fighter, adds the field shield: int = 0, and has an override method hurt(damage: int), with no return type: the shield soaks up as much of the damage as it has points and loses those points, and the rest hurts the knight as it would any fighter."
obj Fighter {
    has name: str;
    has health: int;

    def hurt(damage: int) {
        self.health = max(0, self.health - damage);
    }
}

obj Knight(Fighter) {
    has shield: int = 0;

    override def hurt(damage: int) {
        soaked = min(self.shield, damage);
        self.shield -= soaked;
        super.hurt(damage - soaked);
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    orc = Fighter(name="Orc", health=10);
    kay = Knight(name="Kay", health=6, shield=7);
    for damage in [4, 0, 5, 3, 9] {
        orc.hurt(damage);
        kay.hurt(damage);
        print(orc.name, orc.health, kay.name, kay.health, kay.shield);
    }
    print(Knight(name="Bors", health=2).shield);
}
# <<<HIDDEN
