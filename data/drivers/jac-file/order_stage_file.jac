# >>>FILE id="order_stage_file" family="enums" source="order_stage" instruction="Write an enum Stage with the members CART, PAID, SHIPPED, CANCELLED and RETURNED, without explicit values. Write an obj Purchase with the field stage: Stage = Stage.CART and a method advance(event: str) -> bool. The event 'pay' turns CART into PAID, 'ship' turns PAID into SHIPPED, and 'cancel' turns CART or PAID into CANCELLED but SHIPPED into RETURNED; each of these returns true. Anything else leaves the stage alone and returns false."
enum Stage { CART, PAID, SHIPPED, CANCELLED, RETURNED }

obj Purchase {
    has stage: Stage = Stage.CART;

    def advance(event: str) -> bool {
        match (self.stage, event) {
            case [Stage.CART, "pay"]:
                self.stage = Stage.PAID;
            case [Stage.PAID, "ship"]:
                self.stage = Stage.SHIPPED;
            case [Stage.CART | Stage.PAID, "cancel"]:
                self.stage = Stage.CANCELLED;
            case [Stage.SHIPPED, "cancel"]:
                self.stage = Stage.RETURNED;
            case _:
                return False;
        }
        return True;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    print(Purchase().stage.name);
    for stage in Stage {
        for event in ["cancel", "pay", "lose", "ship"] {
            p = Purchase(stage=stage);
            print(stage.name, event, p.advance(event), p.stage.name);
        }
    }
}
# <<<HIDDEN
