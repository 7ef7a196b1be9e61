# >>>FILE id="meadow_pollen_file" family="abilities" source="meadow_pollen" instruction="Declare a walker Bee with the field load: int = 0 and no abilities, and a node Blossom with the field nectar: int. Blossom has the ability offer, on Bee entry, which adds all its nectar to the visiting bee's load and sets its own nectar to 0. The bee does not move on."
walker Bee {
    has load: int = 0;
}

node Blossom {
    has nectar: int;
    can offer with Bee entry {
        visitor.load += self.nectar;
        self.nectar = 0;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    thyme = Blossom(nectar=8);
    sage = Blossom(nectar=5);
    thyme ++> sage;
    print((thyme spawn Bee()).load, thyme.nectar, sage.nectar);
    print((thyme spawn Bee(load=2)).load);
    print((sage spawn Bee(load=30)).load, sage.nectar);
}
# <<<HIDDEN
