# >>>FILE id="meteor_watch_file" family="reports" source="meteor_watch" instruction="Declare a node Meteor with the fields hour: int and magnitude: int, and a walker Logbook without fields. Logbook's ability jot, on Meteor entry, reports a string made of the hour and magnitude in the form '23h mag 2', and does not move on."
node Meteor {
    has hour: int;
    has magnitude: int;
}

walker Logbook {
    can jot with Meteor entry {
        report f"{here.hour}h mag {here.magnitude}";
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    streak = Meteor(hour=2, magnitude=-7);
    streak ++> Meteor(hour=3, magnitude=1);
    print((streak spawn Logbook()).reports);
    print((Meteor(19, 0) spawn Logbook()).reports);
}
# <<<HIDDEN
