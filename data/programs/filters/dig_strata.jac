node Layer {
    has label: str;
}

node Coin {
    has minted: int;
}

node Sherd {
    has glazed: bool;
}

walker Excavate {
    has glazed: int = 0;

    """Print "LABEL after YEAR" with the layer's label and the latest year minted among the coins it points to, or "LABEL undated" if it has no coin. Then visit its glazed sherds, and after them the layers it points to."""
    can date_layer with Layer entry {
        years = [coin.minted for coin in [-->[?:Coin]]];
        if years {
            print(here.label, "after", max(years));
        } else {
            print(here.label, "undated");
        }
        visit [-->[?:Sherd, glazed == True]] + [-->[?:Layer]];
    }

    can bag with Sherd entry {
        self.glazed += 1;
    }
}

"""Return how many coins with a negative minting year the layer points to."""
def coins_bc(layer: Layer) -> int {
    return len([layer -->[?:Coin, minted < 0]]);
}

"""Return the labels of the layers that point to this find, joined by "/" in connection order. Other kinds of node that point to it are ignored."""
def provenance(find: Coin | Sherd) -> str {
    return "/".join([layer.label for layer in [find <--[?:Layer]]]);
}

with entry {
    topsoil = Layer(label="I");
    denarius = Coin(minted=-44);
    topsoil ++> [denarius, Sherd(glazed=True)];
    print((topsoil spawn Excavate()).glazed, coins_bc(topsoil), provenance(denarius));
    # >>>HIDDEN
    ash = Layer(label="II");
    clay = Layer(label="III");
    rim = Sherd(glazed=True);
    topsoil ++> ash ++> clay;
    ash ++> [Sherd(glazed=False), rim];
    clay ++> [Coin(minted=-1), Coin(minted=117), Coin(minted=0), Coin(minted=-300), Coin(minted=-7), rim];
    Sherd(glazed=False) ++> rim;
    print((topsoil spawn Excavate()).glazed, coins_bc(ash), coins_bc(clay));
    print(provenance(rim), [provenance(Coin(minted=5))]);
    # <<<HIDDEN
}
