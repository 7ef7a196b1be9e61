node Meteor {
    has hour: int;
    has magnitude: int;
}

walker Fireballs {
    has reports: list[int] = [];

    """Report this meteor's hour if its magnitude is -4 or lower. Either way, go on to the next meteors."""
    can spot with Meteor entry {
        if here.magnitude <= -4 {
            report here.hour;
        }
        visit [-->];
    }
}

walker Logbook {
    """Report the text "HOURh mag MAGNITUDE" for this meteor, as in "23h mag 2", and do not move on."""
    can jot with Meteor entry {
        report f"{here.hour}h mag {here.magnitude}";
    }
}

"""Spawn a Fireballs walker on the first meteor and return how many reports it made."""
def fireball_count(first: Meteor) -> int {
    return len((first spawn Fireballs()).reports);
}

with entry {
    dusk = Meteor(hour=21, magnitude=3);
    dusk ++> Meteor(hour=22, magnitude=-6);
    dusk spawn Logbook();
    print("fireballs", fireball_count(dusk));
    # >>>HIDDEN
    late = Meteor(hour=0, magnitude=-4);
    late ++> Meteor(hour=1, magnitude=-3) ++> Meteor(hour=3, magnitude=-5) ++> Meteor(hour=4, magnitude=-11);
    print((late spawn Logbook()).reports);
    print("fireballs", fireball_count(late));
    print("fireballs", fireball_count(Meteor(hour=5, magnitude=4)));
    print((late spawn Fireballs()).reports);
    # <<<HIDDEN
}
