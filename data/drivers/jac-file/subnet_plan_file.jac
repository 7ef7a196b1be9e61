# >>>FILE id="subnet_plan_file" family="impls" source="subnet_plan" instruction="Declare an obj Subnet with fields base: int and prefix: int, and a method size() -> int that returns its number of addresses: 2 to the power of what the prefix leaves of 32 bits."
obj Subnet {
    has base: int;
    has prefix: int;

    def size -> int;
}

impl Subnet.size -> int {
    return 2 ** (32 - self.prefix);
}
# <<<FILE
# >>>HIDDEN
with entry {
    print([Subnet(base=4096, prefix=p).size() for p in [32, 30, 24, 13, 0]]);
    print(Subnet(base=512, prefix=23).base);
}
# <<<HIDDEN
