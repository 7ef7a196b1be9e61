# Model-written, and fixed before any alias or idiom existed. Report on it; never tune on it or copy from it.
# A query maps to the leaves that answer it.
format_version: 1
related:
  carry on to all the following stations: [idiom.visit-next, walker-patterns.visit-is-a-statement-not]
  walk backwards to whoever points at this node: [idiom.visit-incoming, walker-patterns.visit-is-a-statement-not]
  move on only along Road edges: [idiom.visit-typed-edge]
  go on only to the children whose age is above 18: [idiom.visit-filtered]
  explore the tree depth first rather than level by level: [idiom.visit-depth-first, walker-patterns.default-queueing-appends-so-traversal]
  print a message when there is nowhere left to go: [idiom.visit-else, walker-patterns.visit-else-the-else-body]
  reuse today's node if it exists, otherwise make it: [idiom.get-or-create, walker-patterns.visit-else-the-else-body]
  halt the whole walk as soon as the key is found: [idiom.disengage, walker-patterns.skip-ends-the-current-ability]
  ignore this node but let the walker keep going: [idiom.skip, walker-patterns.skip-ends-the-current-ability]
  send the book's title back to the caller from a walker: [idiom.report, walker-patterns.walkers-don-t-return-they]
  read what a walker reported after it finished: [idiom.read-reports, walker-patterns.safe-access-when-reports-may]
  launch the Inspector walker on the first room: [idiom.spawn]
  add this parcel's weight to the walker's running total: [idiom.accumulate]
  a node that reacts when a walker arrives: [idiom.node-ability, walker-patterns.keyword-pairs-depend-on-which]
  run something once the traversal is over: [idiom.exit-ability, walker-patterns.accumulate-then-report-once-from]
  avoid looping forever in a graph with cycles: [idiom.visit-once]
  attach a new task node under root: [idiom.connect, node-edge-patterns.a-node-needs-root-attachment]
  link two cities with a Road edge that has a distance: [idiom.connect-typed, node-edge-patterns.typed-edge-creation-uses-e]
  join two people in both directions: [idiom.connect-both, node-edge-patterns.creates-edges-in-both-directions]
  remove the link between two nodes: [idiom.disconnect, idiom.delete-typed-edge, node-edge-patterns.deleting-edges-the-del-disconnect]
  erase a node from the graph: [idiom.delete-node, builtin.destroy]
  how many children does this node have: [idiom.neighbours]
  only the neighbours that are of type Dog: [idiom.filter-nodes, node-edge-patterns.filters-nest-inside-the-reference]
  read the cost stored on each outgoing edge: [idiom.edge-objects, node-edge-patterns.edge-n-returns-the-edge]
  friends of friends: [idiom.multi-hop, node-edge-patterns.multi-hop-chains-in-one]
  mark every connected todo as done in one statement: [idiom.bulk-assign, node-edge-patterns.assign-comprehensions-bulk-update-fields]
  a walker that extends another walker: [idiom.walker-inheritance, walker-patterns.walkers-inherit-walker-sub-base]
  draw the graph as Graphviz: [builtin.printgraph, node-edge-patterns.visualize-print-printgraph-root-printgraph]
  unique id of a node: [builtin.jid]
  a field computed from the other fields after construction: [idiom.postinit, has-fields.computed-fields-by-postinit]
  a counter shared by all instances: [idiom.static]
  call the parent's version of a method: [idiom.inheritance]
  put a method's body apart from its declaration: [idiom.impl]
  a fixed set of named colours: [idiom.enum, core-cheatsheet.enums-use-jac-form-not]
  branch on the shape of a value with patterns: [idiom.match]
  order the players by score, highest first: [idiom.sort]
  catch a failed conversion and fall back to zero: [idiom.try-except]
  signal an error when the amount is negative: [idiom.raise]
  show a price with two decimal places: [idiom.f-string]
  tally how often each word occurs: [idiom.count]
  produce values lazily one at a time: [idiom.generator]
  bring in sqrt from the math module: [idiom.import, core-cheatsheet.python-stdlib-needs-explicit-import, core-cheatsheet.import-from-x-y-fails]
  run several calls in parallel threads and collect the results: [concurrency.flow-wait-launch-many-then]
  embed raw Python code in a Jac file: [python-interop.inline-python-py-blocks]
  a read-only property with a getter: [has-fields.properties-has-x-t-getter, has-fields.omit-the-setter-read-only]
unrelated:
  - how long should I boil an egg
  - name three moons of Jupiter
  - write a limerick about a goat
  - tips for a first job interview
  - what does inflation do to savings
  - best time of year to see the northern lights
  - how to get red wine out of a carpet
  - who painted the Night Watch
  - a nice walking route along the coast
  - rules of offside in football
  - I want to visit my grandmother next weekend
  - symptoms of the flu
  - configure nginx as a reverse proxy
  - resize a photo in Photoshop
  - Kubernetes pod stuck in CrashLoopBackOff
  - VLOOKUP across two spreadsheets
  - rebase a branch onto main
  - animate a button on hover with CSS
  - reset my wifi router
  - fine-tune a diffusion model
  - derivative of the sine function
  - tune a guitar to drop D
  - what to feed a puppy
  - compare electric and petrol cars
  - history of the Roman senate
