node Turret {
    has power: int;
    has ammo: int = 1;

    """If this turret has ammo, spend 1 of it and lower the visiting creep's hp by the turret's power."""
    can fire with Creep entry {
        if self.ammo > 0 {
            self.ammo -= 1;
            visitor.hp -= self.power;
        }
    }
}

node Castle {
    has lives: int = 9;

    """Lose as many lives as the visiting creep has hp."""
    can breach with Creep entry {
        self.lives -= visitor.hp;
    }
}

walker Creep {
    has hp: int;

    """Walk on to the nodes this turret points to."""
    can march with Turret entry {
        visit [-->];
    }

    """Print "lives left: N" with the castle's lives."""
    can taunt with Castle exit {
        print(f"lives left: {here.lives}");
    }
}

with entry {
    gun = Turret(power=4);
    gun ++> Castle();
    gun spawn Creep(hp=6);
    # >>>HIDDEN
    cannon = Turret(power=7, ammo=2);
    cannon ++> Turret(power=2) ++> Castle(lives=80);
    for hp in [12, 15, 20] {
        print((cannon spawn Creep(hp=hp)).hp, cannon.ammo);
    }
    # <<<HIDDEN
}
