node Dish {
    has name: str;
}

node Ingredient {
    has name: str;
    has grams: int;
}

walker Shopper {
    has servings: int;
    has basket: dict[str, int] = {};

    can open_recipe with Dish entry {
        visit [-->];
    }

    """Add this ingredient's grams, multiplied by the servings, to the basket under its name. A name not yet in the basket starts from zero."""
    can weigh with Ingredient entry {
        self.basket[here.name] = self.basket.get(here.name, 0) + here.grams * self.servings;
    }
}

"""Spawn a Shopper for the given servings on the dish. Then, in alphabetical order, print "buy N g NAME" for each ingredient of which the basket needs more than the pantry holds, N being the shortfall; the pantry holds none of what it does not list. If nothing has to be bought, print "DISH is covered" with the dish's name."""
def shopping_list(dish: Dish, servings: int, pantry: dict[str, int]) {
    basket = (dish spawn Shopper(servings=servings)).basket;
    covered = True;
    for name in sorted(basket) {
        missing = basket[name] - pantry.get(name, 0);
        if missing > 0 {
            print(f"buy {missing} g {name}");
            covered = False;
        }
    }
    if covered {
        print(f"{dish.name} is covered");
    }
}

with entry {
    pie = Dish(name="pie");
    pie ++> Ingredient(name="plum", grams=80);
    pie ++> Dish(name="pastry") ++> Ingredient(name="flour", grams=50);
    shopping_list(pie, 4, {"flour": 120});
    # >>>HIDDEN
    pie ++> Dish(name="crumble") ++> [Ingredient(name="flour", grams=15), Ingredient(name="butter", grams=10)];
    shopping_list(pie, 3, {"flour": 194, "plum": 240});
    shopping_list(pie, 1, {"flour": 65, "plum": 500, "butter": 11});
    shopping_list(Dish(name="water"), 2, {});
    print((pie spawn Shopper(servings=7)).basket);
    # <<<HIDDEN
}
