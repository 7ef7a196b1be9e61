# Model-written. A prompt shows signature, doc and example. The tests put each example into its frame's hole,
# followed by its `then`, run it, and compare what it prints.
format_version: 1
frames:
  module: |
    __HOLE__
  entry: |
    with entry {
        __HOLE__
    }
  graph: |
    node Item { has name: str; has size: int = 0; }
    edge Link { has cost: int = 0; }
    walker Scan {
        has total: int = 0;
        can step with Item entry { self.total += here.size; report here.name; }
    }
    with entry {
        a = Item(name="a", size=1);
        b = Item(name="b", size=2);
        c = Item(name="c", size=3);
        d = Item(name="d", size=4);
        a ++> b;
        a +>:Link(cost=5):+> c;
        b ++> d;
        __HOLE__
    }
  ability: |
    node Item { has name: str; has size: int = 0; }
    edge Link { has cost: int = 0; }
    walker Scan {
        has total: int = 0, names: list[str] = [], seen: set[str] = set(), path: str = "";
        can trace with Item entry { self.path += here.name; }
        can step with Item entry {
            __HOLE__
        }
    }
    with entry {
        a = Item(name="a", size=1);
        b = Item(name="b", size=2);
        c = Item(name="c", size=3);
        d = Item(name="d", size=4);
        Item(name="z") ++> a;
        a ++> b;
        a +>:Link(cost=5):+> c;
        b ++> d;
        scan = a spawn Scan();
        print(scan.path, scan.total, len(scan.names), a.size);
    }
idioms:
  visit-next:
    signature: "visit [-->];"
    doc: Visit the next nodes, those that the current node points to.
    example: "visit [-->];"
    frame: ability
    prints: abcd 0 0 1
  visit-incoming:
    signature: "visit [<--];"
    doc: Visit the previous nodes, over incoming edges.
    example: "visit [<--];"
    frame: ability
    prints: az 0 0 1
  visit-typed-edge:
    signature: "visit [->:EdgeType:->];"
    doc: Visit the nodes reached over edges of one type. Backwards it is [<-:EdgeType:<-].
    example: "visit [->:Link:cost > 2:->];"
    frame: ability
    prints: ac 0 0 1
  visit-filtered:
    signature: "visit [-->[?:NodeType, condition]];"
    doc: Visit only the next nodes of a type, or those that meet a condition.
    example: "visit [-->[?:Item, size > 2]];"
    frame: ability
    prints: ac 0 0 1
  visit-depth-first:
    signature: "visit :0: [-->];"
    doc: Visit depth-first, by putting the nodes at the front of the walker's queue.
    example: "visit :0: [-->];"
    frame: ability
    prints: abdc 0 0 1
  visit-else:
    signature: "visit [-->] else { ... }"
    doc: Run a block when there is no node to visit.
    example: |
      visit [-->] else {
          self.total += 1;
      }
    frame: ability
    prints: abcd 2 0 1
  get-or-create:
    signature: "visit [-->[?:NodeType, field == value]] else { visit here ++> NodeType(...); }"
    doc: Get or create a node, and visit it.
    example: |
      if here.name != "new" {
          visit [-->[?:Item, name == "new"]] else {
              visit here ++> Item(name="new");
          }
      }
    frame: ability
    prints: anew 0 0 1
  disengage:
    signature: "disengage;"
    doc: Stop the walker at once. The nodes in its queue are not visited.
    example: |
      if here.name == "b" {
          disengage;
      }
    frame: ability
    then: "visit [-->];"
    prints: ab 0 0 1
  skip:
    signature: "skip;"
    doc: Skip the rest of this ability. The walker goes on with its queue.
    example: |
      if here.name == "b" {
          skip;
      }
    frame: ability
    then: "visit [-->];"
    prints: abc 0 0 1
  report:
    signature: "report value;"
    doc: Report a value from a walker. It is printed, and added to the walker's reports.
    example: "report here.name;"
    frame: ability
    prints: "a\na 0 0 1"
  accumulate:
    signature: "self.field += here.field;"
    doc: Add the current node's value to the walker's total. In a walker, self is the walker and here is the node.
    example: "self.total += here.size;"
    frame: ability
    prints: a 1 0 1
  collect:
    signature: "self.list.append(here.field);"
    doc: Collect a value of the current node in the walker's list.
    example: "self.names.append(here.name);"
    frame: ability
    prints: a 0 1 1
  update-node:
    signature: "here.field = value;"
    doc: Change a field of the node that the walker is on.
    example: "here.size = here.size * 2;"
    frame: ability
    prints: a 0 0 2
  visit-once:
    signature: "if here.name not in self.seen { ... }"
    doc: Handle each node only once. A walker enters a node again for every path that leads to it.
    example: |
      if here.name not in self.seen {
          self.seen.add(here.name);
          visit [-->];
      }
    frame: ability
    then: "if here.name == \"d\" and self.total == 0 { self.total = 1; visit [<--]; }"
    prints: abcdb 1 0 1
  spawn:
    signature: "start spawn Walker(field=value)"
    doc: Spawn a walker on a node. The result is the walker after its walk.
    example: |
      scan = a spawn Scan(total=10);
      print(scan.total);
    frame: graph
    prints: "a\n11"
  read-reports:
    signature: "(start spawn Walker()).reports"
    doc: The list of the values that a walker reported.
    example: "values = (a spawn Scan()).reports;"
    frame: graph
    then: print(values);
    prints: "a\n['a']"
  connect:
    signature: "source ++> target;"
    doc: Connect one node to another.
    example: 'c ++> Item(name="e");'
    frame: graph
    then: print([c -->][0].name);
    prints: e
  connect-typed:
    signature: "source +>:EdgeType(field=value):+> target;"
    doc: Connect two nodes with a typed edge.
    example: "c +>:Link(cost=7):+> d;"
    frame: graph
    then: print([edge c -->][0].cost);
    prints: "7"
  connect-both:
    signature: "one <++> other;"
    doc: Connect two nodes both ways.
    example: "c <++> d;"
    frame: graph
    then: print([c -->][0].name, [d -->][0].name);
    prints: d c
  chain:
    signature: "last ++> fresh; last = fresh;"
    doc: Build a chain of nodes from a list.
    example: |
      last = d;
      for name in ["x", "y"] {
          fresh = Item(name=name);
          last ++> fresh;
          last = fresh;
      }
    frame: graph
    then: print([d --> -->][0].name);
    prints: "y"
  disconnect:
    signature: "source del --> target;"
    doc: Disconnect two nodes.
    example: "a del --> b;"
    frame: graph
    then: print(len([a -->]));
    prints: "1"
  delete-typed-edge:
    signature: "for e in [edge source ->:EdgeType:-> target] { del e; }"
    doc: Delete the edges of one type between two nodes.
    example: |
      for e in [edge a ->:Link:-> c] {
          del e;
      }
    frame: graph
    then: print(len([a -->]));
    prints: "1"
  delete-node:
    signature: "del node;"
    doc: Delete a node, and all its edges with it.
    example: "del b;"
    frame: graph
    then: print(len([a -->]));
    prints: "1"
  neighbours:
    signature: "[node -->]"
    doc: The list of the nodes that a node points to. [node <--] lists those that point to it.
    example: |
      names = [n.name for n in [a -->]];
      incoming = len([a <--]);
    frame: graph
    then: print(names, incoming);
    prints: "['b', 'c'] 0"
  filter-nodes:
    signature: "[node -->[?:NodeType, condition]]"
    doc: Filter the connected nodes by type or by field.
    example: "big = [a -->[?:Item, size > 2]];"
    frame: graph
    then: print([n.name for n in big]);
    prints: "['c']"
  filter-edges:
    signature: "[node ->:EdgeType:condition:->]"
    doc: The nodes reached over edges of a type whose fields meet a condition.
    example: "near = [a ->:Link:cost < 9:->];"
    frame: graph
    then: print([n.name for n in near]);
    prints: "['c']"
  edge-objects:
    signature: "[edge node ->:EdgeType:->]"
    doc: The edges themselves, to read or change their fields.
    example: "costs = [e.cost for e in [edge a ->:Link:->]];"
    frame: graph
    then: print(costs);
    prints: "[5]"
  multi-hop:
    signature: "[node --> -->]"
    doc: The nodes two hops away.
    example: "far = [a --> -->];"
    frame: graph
    then: print([n.name for n in far]);
    prints: "['d']"
  bulk-assign:
    signature: "nodes(=field=value);"
    doc: Set a field on every node of a list.
    example: "[a -->[?:Item]](=size=0);"
    frame: graph
    then: print(a.size, b.size, c.size);
    prints: 1 0 0
  is-connected:
    signature: "target in [source -->]"
    doc: Check whether one node is connected to another.
    example: "linked = b in [a -->];"
    frame: graph
    then: print(linked, d in [a -->]);
    prints: True False
  declare-node:
    signature: "node Name { has field: type; }"
    doc: Declare a node type. Fields without a default come first.
    example: |
      node Item {
          has name: str;
          has size: int = 0;
      }
    frame: module
    then: with entry { print(Item(name="a").size); }
    prints: "0"
  declare-edge:
    signature: "edge Name { has field: type; }"
    doc: Declare an edge type.
    example: |
      edge Link {
          has cost: int = 1;
      }
    frame: module
    then: with entry { print(Link().cost); }
    prints: "1"
  declare-walker:
    signature: "walker Name { can ability with NodeType entry { ... } }"
    doc: Declare a walker with an ability that runs on entering a node.
    example: |
      node Item { has size: int = 0; }
      walker Scan {
          has total: int = 0;
          can step with Item entry {
              self.total += here.size;
              visit [-->];
          }
      }
    frame: module
    then: with entry { print((Item(size=4) spawn Scan()).total); }
    prints: "4"
  node-ability:
    signature: "can ability with WalkerType entry { ... visitor ... }"
    doc: In a node's ability, self is the node and visitor is the visiting walker.
    example: |
      walker Guest { has paid: int = 0; }
      node Door {
          has fee: int = 2;
          can admit with Guest entry {
              visitor.paid += self.fee;
          }
      }
    frame: module
    then: with entry { print((Door() spawn Guest()).paid); }
    prints: "2"
  exit-ability:
    signature: "can ability with NodeType exit { ... }"
    doc: An exit ability runs when the walker leaves a node, after the nodes visited from it.
    example: |
      walker Scan {
          can finish with Root exit {
              print("done");
          }
      }
    frame: module
    then: with entry { root spawn Scan(); }
    prints: done
  walker-inheritance:
    signature: "walker Child(Parent) { ... }"
    doc: A walker inherits the fields and abilities of its base walker.
    example: |
      walker Base { has steps: int = 0; }
      walker Counter(Base) {
          can count with Root entry { self.steps += 1; }
      }
    frame: module
    then: with entry { print((root spawn Counter()).steps); }
    prints: "1"
  function:
    signature: "def name(parameter: type = default) -> type { ... }"
    doc: Define a function. Blocks take braces, and statements end with a semicolon.
    example: |
      def scale(n: int, factor: int = 2) -> int {
          return n * factor;
      }
    frame: module
    then: with entry { print(scale(4)); }
    prints: "8"
  obj:
    signature: "obj Name { has field: type; def method() -> type { ... } }"
    doc: Declare an object type. The constructor is generated, and methods do not list self.
    example: |
      obj Box {
          has side: int;
          def area() -> int { return self.side * self.side; }
      }
    frame: module
    then: with entry { print(Box(side=3).area()); }
    prints: "9"
  postinit:
    signature: "has field: type by postinit;"
    doc: Initialize a derived field in postinit, which runs after the constructor.
    example: |
      obj Box {
          has side: int, area: int by postinit;
          def postinit { self.area = self.side * self.side; }
      }
    frame: module
    then: with entry { print(Box(side=3).area); }
    prints: "9"
  static:
    signature: "static has field: type = value;  static def method() { ... }"
    doc: Static fields and methods belong to the type, not to an instance.
    example: |
      obj Box {
          static has made: int = 0;
          static def note() { Box.made += 1; }
      }
    frame: module
    then: with entry { Box.note(); print(Box.made); }
    prints: "1"
  inheritance:
    signature: "obj Child(Parent) { override def method() { super.method(); } }"
    doc: Inherit from an object, override a method, and reach the base's with super.
    example: |
      obj Box { def label() -> str { return "box"; } }
      obj Crate(Box) {
          override def label() -> str { return "big " + super.label(); }
      }
    frame: module
    then: with entry { print(Crate().label()); }
    prints: big box
  impl:
    signature: "impl Type.method(parameter: type) -> type { ... }"
    doc: Implement a declared method or ability in an impl block.
    example: |
      obj Box { def twice(n: int) -> int; }
      impl Box.twice(n: int) -> int { return 2 * n; }
    frame: module
    then: with entry { print(Box().twice(4)); }
    prints: "8"
  enum:
    signature: "enum Name { MEMBER = value, ... }"
    doc: Declare an enum. A member has a name and a value.
    example: "enum Level { LOW = 1, HIGH = 2 }"
    frame: module
    then: with entry { print(Level.HIGH.name, Level.HIGH.value); }
    prints: HIGH 2
  glob:
    signature: "glob name: type = value;"
    doc: Declare a global variable.
    example: "glob LIMIT: int = 10;"
    frame: module
    then: with entry { print(LIMIT); }
    prints: "10"
  import:
    signature: "import module;  import from module { name }"
    doc: Import a Python module, or names from it.
    example: |
      import json;
      import from math { floor }
    frame: module
    then: with entry { print(json.dumps(floor(2.5))); }
    prints: "2"
  generator:
    signature: "yield value;"
    doc: A generator function yields its values.
    example: |
      def evens(limit: int) {
          for n in range(0, limit, 2) { yield n; }
      }
    frame: module
    then: with entry { print(list(evens(5))); }
    prints: "[0, 2, 4]"
  match:
    signature: "match value { case pattern: ... }"
    doc: Match a value against cases. A case takes a colon and no braces.
    example: |
      match [1, 2] {
          case []:
              print("empty");
          case [first, *rest]:
              print(first);
          case _:
              print("other");
      }
    frame: entry
    prints: "1"
  if:
    signature: "if condition { ... } elif condition { ... } else { ... }"
    doc: Choose a branch by a condition.
    example: |
      n = 5;
      if n < 0 { print("negative"); } elif n == 0 { print("zero"); } else { print("positive"); }
    frame: entry
    prints: positive
  for:
    signature: "for item in items { ... }"
    doc: Loop over a collection. Several loop variables take parentheses.
    example: |
      for (i, name) in enumerate(["a"]) {
          print(i, name);
      }
    frame: entry
    prints: 0 a
  while:
    signature: "while condition { ... }"
    doc: Repeat while a condition holds.
    example: |
      n = 1;
      while n < 10 { n *= 3; }
    frame: entry
    then: print(n);
    prints: "27"
  comprehension:
    signature: "[expression for item in items if condition]"
    doc: Build a list by filtering and transforming another.
    example: "doubled = [2 * n for n in [1, -2, 3] if n > 0];"
    frame: entry
    then: print(doubled);
    prints: "[2, 6]"
  lambda:
    signature: "lambda (parameter: type) -> type { return ...; }"
    doc: A lambda has typed parameters and a block.
    example: "twice = lambda (n: int) -> int { return 2 * n; };"
    frame: entry
    then: print(twice(4));
    prints: "8"
  sort:
    signature: "sorted(items, key=lambda (item: type) { return ...; }, reverse=True)"
    doc: Sort by a key. min and max take the same key.
    example: 'ranked = sorted(["bb", "a", "ccc"], key=lambda (word: str) { return len(word); }, reverse=True);'
    frame: entry
    then: print(ranked);
    prints: "['ccc', 'bb', 'a']"
  dict:
    signature: "table.get(key, default)"
    doc: Look up, set and iterate over the entries of a dictionary.
    example: |
      table = {"a": 1};
      table["b"] = table.get("z", 2);
      for (key, value) in table.items() { print(key, value); }
    frame: entry
    prints: "a 1\nb 2"
  count:
    signature: "counts[key] = counts.get(key, 0) + 1;"
    doc: Count occurrences in a dictionary.
    example: |
      counts: dict[str, int] = {};
      for key in ["a", "b", "a"] { counts[key] = counts.get(key, 0) + 1; }
    frame: entry
    then: print(counts);
    prints: "{'a': 2, 'b': 1}"
  unique:
    signature: "list(dict.fromkeys(items))"
    doc: Deduplicate a list, keeping the first of each value.
    example: "distinct = list(dict.fromkeys([3, 1, 3]));"
    frame: entry
    then: print(distinct);
    prints: "[3, 1]"
  f-string:
    signature: 'f"text {value} {number:.1f}"'
    doc: Format values into a string.
    example: |
      size = 2.46;
      print(f"size: {size:.1f}");
    frame: entry
    prints: "size: 2.5"
  split-join:
    signature: "text.split(separator)  separator.join(parts)"
    doc: Split a string into parts, and join parts into a string.
    example: 'joined = "/".join("a b".split(" "));'
    frame: entry
    then: print(joined);
    prints: a/b
  try-except:
    signature: "try { ... } except ErrorType as e { ... } finally { ... }"
    doc: Handle an exception.
    example: |
      try {
          print(1 / 0);
      } except ZeroDivisionError {
          print("undefined");
      }
    frame: entry
    prints: undefined
  raise:
    signature: 'raise ErrorType("message");'
    doc: Raise an exception.
    example: |
      def check(n: int) {
          if n > 9 { raise ValueError("too big"); }
      }
    frame: module
    then: with entry { try { check(10); } except ValueError as e { print(e); } }
    prints: too big
  null-safe:
    signature: "value?.field"
    doc: Null-safe access gives None where the value is None.
    example: |
      owner = None;
      name = owner?.name or "nobody";
    frame: entry
    then: print(name);
    prints: nobody
