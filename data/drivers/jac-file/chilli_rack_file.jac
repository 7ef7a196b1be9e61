# >>>FILE id="chilli_rack_file" family="walkers" source="chilli_rack" instruction="Declare a node Chilli with the fields heat: int and jars: int = 1, two edges without fields named Milder and Hotter, and a walker Shelve with the field heat: int. Shelve's ability place, on Chilli entry, inserts its heat into a search tree: on a chilli of equal heat it adds one to jars; for a lower heat it follows the outgoing Milder edge and for a higher heat the outgoing Hotter edge; where that edge is missing it attaches a new Chilli of its heat by an outgoing edge of that type, without visiting it."
node Chilli {
    has heat: int;
    has jars: int = 1;
}

edge Milder {}

edge Hotter {}

walker Shelve {
    has heat: int;

    can place with Chilli entry {
        if self.heat < here.heat {
            visit [->:Milder:->] else {
                here +>:Milder:+> Chilli(heat=self.heat);
            }
        } elif self.heat > here.heat {
            visit [->:Hotter:->] else {
                here +>:Hotter:+> Chilli(heat=self.heat);
            }
        } else {
            here.jars += 1;
        }
    }
}
# <<<FILE
# >>>HIDDEN
def show_rack(top: Chilli, path: str) {
    print(path, top.heat, top.jars);
    for low in [top->:Milder:->] {
        show_rack(low, path + "m");
    }
    for high in [top->:Hotter:->] {
        show_rack(high, path + "h");
    }
}

with entry {
    shelf = Chilli(heat=30);
    for heat in [10, 70, 30, 20, 90, 10, 0, 45, 90, 90] {
        shelf spawn Shelve(heat=heat);
    }
    show_rack(shelf, "*");
}
# <<<HIDDEN
