node Taxon {
    has name: str;
    has specimens: int = 0;
}

walker Classify {
    has lineage: list[str];

    """If the lineage is empty, this taxon gains one specimen and the walker goes no further. Otherwise take the first name off the lineage and visit the child taxon of that name, first creating it, with an edge from this taxon to it, if this taxon has no such child."""
    can descend with Taxon entry {
        if self.lineage {
            wanted = self.lineage.pop(0);
            visit [-->[?:Taxon, name == wanted]] else {
                visit here ++> Taxon(name=wanted);
            }
        } else {
            here.specimens += 1;
        }
    }
}

walker Outline {
    has depths: dict[str, int] = {};

    """Print this taxon's name, preceded by two dots per level of depth and followed by a space and its specimen count in round brackets. Its depth is stored in depths under its name, or is 0 if absent. Store a depth one greater for each child, then visit the children depth-first in alphabetical order."""
    can list_taxon with Taxon entry {
        depth = self.depths.get(here.name, 0);
        print(f"{'..' * depth}{here.name} ({here.specimens})");
        children = sorted([-->], key=lambda (t: Taxon) -> str { return t.name; });
        for child in children {
            self.depths[child.name] = depth + 1;
        }
        visit :0: children;
    }
}

"""Split the path at its slashes and spawn a Classify walker with those names as its lineage on the given taxon."""
def file_specimen(top: Taxon, path: str) {
    top spawn Classify(lineage=path.split("/"));
}

with entry {
    life = Taxon(name="life");
    file_specimen(life, "plants/ferns");
    file_specimen(life, "fungi");
    life spawn Outline();
    # >>>HIDDEN
    for path in ["animals/birds/owls", "plants/ferns", "animals/ants", "animals", "plants/cacti", "animals/birds/owls"] {
        file_specimen(life, path);
    }
    life spawn Classify(lineage=[]);
    life spawn Outline();
    Taxon(name="virus") spawn Outline(depths={"virus": 2});
    # <<<HIDDEN
}
