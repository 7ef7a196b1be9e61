node Chest {
    has gold: int;

    """The visiting hero gains this chest's gold, and the chest is left empty."""
    can spill with Hero entry {
        visitor.gold += self.gold;
        self.gold = 0;
    }
}

node Trap {
    has damage: int;

    """Take this trap's damage off the visiting hero's health, which stops at 0."""
    can spring with Hero entry {
        visitor.health = max(0, visitor.health - self.damage);
    }
}

walker Hero {
    has health: int = 10;
    has gold: int = 0;

    """Press on to whatever this place points to."""
    can explore with Chest | Trap entry {
        visit [-->];
    }

    """Print "ouch" followed by a space and this trap's damage."""
    can wince with Trap exit {
        print("ouch", here.damage);
    }
}

with entry {
    pit = Trap(damage=3);
    pit ++> Chest(gold=25);
    hero = pit spawn Hero();
    print(hero.health, hero.gold);
    # >>>HIDDEN
    box = Chest(gold=8);
    box ++> [Trap(damage=9), Chest(gold=40), pit];
    for hp in [30, 11] {
        hero = box spawn Hero(health=hp, gold=1);
        print(hero.health, hero.gold, box.gold);
    }
    # <<<HIDDEN
}
