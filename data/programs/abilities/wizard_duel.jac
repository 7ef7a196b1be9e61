walker Spell {
    has mana: int;

    """Print "cast for N" with this spell's mana."""
    can announce with Golem entry {
        print(f"cast for {self.mana}");
    }
}

walker Frost(Spell) {}

walker Mirror(Spell) {}

node Golem {
    has attack: int;
    has guard: int;

    """Lower this golem's guard by the visiting spell's mana."""
    can crack with Frost entry {
        self.guard -= visitor.mana;
    }

    """Swap this golem's attack and guard."""
    can flip with Mirror entry {
        (self.attack, self.guard) = (self.guard, self.attack);
    }

    """Print the attack and the guard with only a "/" between them."""
    can status with Spell exit {
        print(f"{self.attack}/{self.guard}");
    }
}

with entry {
    clay = Golem(attack=4, guard=9);
    clay spawn Frost(mana=2);
    clay spawn Mirror(mana=1);
    # >>>HIDDEN
    iron = Golem(attack=15, guard=6);
    for s in [Mirror(8), Frost(11), Spell(3), Frost(7), Mirror(0)] {
        iron spawn s;
    }
    # <<<HIDDEN
}
