enum Op: str { ADD = "+", MUL = "*" }

obj Formula {
    has op: Op;
    has left: any;
    has right: any;
}

"""Return the sum of the two numbers for the add operator, and their product otherwise."""
def apply_op(op: Op, a: int, b: int) -> int {
    return a + b if op == Op.ADD else a * b;
}

"""A term is an integer, a variable name or a formula. Return an integer or a name as plain text, and a formula as its left side, operator symbol and right side, separated by spaces and wrapped in parentheses, such as "(x + (2 * y))"."""
def render(term: any) -> str {
    match term {
        case Formula(op=op, left=a, right=b):
            return f"({render(a)} {op.value} {render(b)})";
        case _:
            return str(term);
    }
}

"""A term is an integer, a variable name or a formula; return it simplified. Integers and names stay as they are. In a formula simplify both sides first, then use the first rule that fits: two integers become their result; a product with zero on either side becomes zero; adding zero or multiplying by one, on either side, gives the other side; a sum of two equal sides becomes the product with 2 on the left and that side on the right. Otherwise return a formula of the simplified sides."""
def simplify(term: any) -> any {
    if not isinstance(term, Formula) {
        return term;
    }
    a = simplify(term.left);
    b = simplify(term.right);
    match (term.op, a, b) {
        case [op, int(), int()]:
            return apply_op(op, a, b);
        case [Op.MUL, 0, _] | [Op.MUL, _, 0]:
            return 0;
        case [Op.ADD, 0, _] | [Op.MUL, 1, _]:
            return b;
        case [Op.ADD, _, 0] | [Op.MUL, _, 1]:
            return a;
        case [Op.ADD, _, _] if a == b:
            return Formula(op=Op.MUL, left=2, right=a);
        case _:
            return Formula(op=term.op, left=a, right=b);
    }
}

with entry {
    term = Formula(op=Op.ADD, left="x", right=Formula(op=Op.MUL, left=2, right=3));
    print(render(term), "=", render(simplify(term)));
    # >>>HIDDEN
    for op in Op {
        for (a, b) in [(4, -7), (0, "y"), ("y", 0), (1, "z"), ("z", 1), ("n", "n"), ("n", "m")] {
            inner = Formula(op=op, left=a, right=b);
            outer = Formula(op=Op.ADD, left=inner, right="n");
            print(render(inner), render(simplify(inner)), render(simplify(outer)));
        }
    }
    print(render(simplify(8)), render(simplify("k")), apply_op(Op.ADD, 9, 6), apply_op(Op.MUL, 9, 6));
    # <<<HIDDEN
}
