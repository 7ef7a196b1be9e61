# Model-written. The gate is calibrated on these; add to them freely.
# A query maps to the leaves that answer it.
format_version: 1
related:
  get or create a node: [idiom.get-or-create, walker-patterns.visit-else-the-else-body]
  then visit the next days: [idiom.visit-next, walker-patterns.visit-is-a-statement-not]
  Continue to every shelf connected to this one.: [idiom.visit-next]
  Climb to this employee's manager through the incoming edge.: [idiom.visit-incoming]
  Follow the Pipe edges out of this tank.: [idiom.visit-typed-edge]
  Visit only the rooms that are unlocked.: [idiom.visit-filtered]
  put the children at the front of the queue: [idiom.visit-depth-first, walker-patterns.default-queueing-appends-so-traversal]
  If this stop is a dead end, say so.: [idiom.visit-else, walker-patterns.visit-else-the-else-body]
  Stop the walker when the budget runs out.: [idiom.disengage]
  Leave the ability early for closed shops.: [idiom.skip, walker-patterns.skip-ends-the-current-ability]
  Report the sensor's reading.: [idiom.report]
  Spawn a Counter at the head and return its total.: [idiom.spawn]
  Add this day's hours to the total: [idiom.accumulate]
  Append this planet's name to the walker's list.: [idiom.collect]
  Raise the current plant's height by one.: [idiom.update-node]
  Charge the visiting walker this gate's toll.: [idiom.node-ability]
  print the summary when the walker leaves the root: [idiom.exit-ability]
  Remember the nodes already seen so that none is counted twice.: [idiom.visit-once]
  Connect the parent to the child.: [idiom.connect]
  Build a chain of nodes from the list of names.: [idiom.chain]
  Create a Likes edge with the given weight.: [idiom.connect-typed, node-edge-patterns.typed-edge-creation-uses-e]
  Delete the Follows edge from one user to another.: [idiom.delete-typed-edge, node-edge-patterns.deleting-edges-the-del-disconnect]
  Return the names of the nodes that this one points to.: [idiom.neighbours]
  the cities reached by flights cheaper than 100: [idiom.filter-edges]
  Sum the lengths of the cables leaving this hub.: [idiom.edge-objects]
  the grandchildren of a node: [idiom.multi-hop, node-edge-patterns.multi-hop-chains-in-one]
  is there an edge from a to b: [idiom.is-connected]
  declare a node type with a name field: [idiom.declare-node]
  define an edge type that carries a weight: [idiom.declare-edge]
  write a walker with an ability for Room nodes: [idiom.declare-walker]
  find a node by its id: [builtin.jobj, sv-persistence.find-by-id-keys-on]
  define a function with a default argument: [idiom.function]
  a class with fields and a method: [idiom.obj]
  loop over a list with the index: [idiom.for]
  Keep halving until the number is below one.: [idiom.while]
  Return low, medium or high depending on the level.: [idiom.if]
  Return the squares of the even numbers.: [idiom.comprehension]
  an anonymous function: [idiom.lambda, core-cheatsheet.lambdas-must-be-typed-expression]
  Split the line on commas and join the parts with dashes.: [idiom.split-join]
  Look the item up in the dictionary, or use 0 if it is missing.: [idiom.dict]
  a module-level constant: [idiom.glob, core-cheatsheet.globals-and-entry-points]
  access a field of something that may be None: [idiom.null-safe, has-fields.for-optional-references-use-t]
  Raise a ValueError if the stock is too low.: [idiom.raise]
  Print the name, a colon and the score.: [idiom.f-string]
  an empty block that does nothing: [core-cheatsheet.there-is-no-pass-statement]
  write a unit test: [testing.testing]
  await an async function: [concurrency.async-def-await-asyncio-interop]
  Remove duplicates but keep the order.: [idiom.unique]
  move on to whatever this room links to: [idiom.visit-next, walker-patterns.visit-is-a-statement-not]
  keep the traversal going down to the children: [idiom.visit-next, walker-patterns.visit-is-a-statement-not]
  go back up towards whoever references the current one: [idiom.visit-incoming, node-edge-patterns.direction-variants-n-outgoing-n]
  walk the links against their direction: [idiom.visit-incoming, node-edge-patterns.direction-variants-n-outgoing-n]
  travel along Road connections and ignore the Rail ones: [idiom.visit-typed-edge, node-edge-patterns.edge-type-filter-uses-single]
  only step into neighbours that are still active: [idiom.visit-filtered, idiom.filter-nodes]
  finish one whole branch before starting on its sibling: [idiom.visit-depth-first, walker-patterns.default-queueing-appends-so-traversal]
  is the traversal order BFS or DFS: [idiom.visit-depth-first, walker-patterns.default-queueing-appends-so-traversal]
  do something special when there is nowhere left to go: [idiom.visit-else, walker-patterns.visit-else-the-else-body]
  upsert a child with this key: [idiom.get-or-create, walker-patterns.visit-else-the-else-body]
  reuse the user's profile if there is one, otherwise make it: [idiom.get-or-create, walker-patterns.visit-else-the-else-body]
  bail out of the whole search as soon as we hit a match: [idiom.disengage]
  ignore this one and carry on with the others in the queue: [idiom.skip, walker-patterns.skip-ends-the-current-ability]
  hand a result back to whoever launched the walker: [idiom.report, idiom.read-reports, walker-patterns.walkers-don-t-return-they]
  keep a running tally of the prices along the way: [idiom.accumulate, walker-patterns.accumulate-then-report-once-from]
  gather the titles of everything we pass through: [idiom.collect, walker-patterns.accumulate-then-report-once-from]
  mark the task we are standing on as done: [idiom.update-node]
  my traversal loops forever because the graph has a cycle: [idiom.visit-once]
  kick off a traversal from the root: [idiom.spawn, walker-patterns.the-node-you-spawn-on]
  pass arguments to a walker when starting it: [idiom.spawn, has-fields.on-walkers-has-fields-are]
  get at what the walker emitted after it has finished: [idiom.read-reports, idiom.spawn, walker-patterns.safe-access-when-reports-may]
  hang a new post under the user: [idiom.connect, node-edge-patterns.returns-a-list-not-the]
  link two cities and store the distance on the link: [idiom.connect-typed, node-edge-patterns.typed-edge-creation-uses-e]
  make the friendship mutual: [idiom.connect-both, node-edge-patterns.creates-edges-in-both-directions]
  turn an array into a linked list in the graph: [idiom.chain]
  break the link between two vertices but keep both: [idiom.disconnect, idiom.delete-typed-edge, node-edge-patterns.deleting-edges-the-del-disconnect]
  drop just the Owns relationship and leave the other kinds: [idiom.delete-typed-edge, node-edge-patterns.deleting-edges-the-del-disconnect]
  get rid of a vertex for good: [idiom.delete-node, builtin.destroy]
  how many direct children does it have: [idiom.neighbours, node-edge-patterns.direction-variants-n-outgoing-n]
  who are the predecessors of this vertex: [idiom.neighbours, node-edge-patterns.direction-variants-n-outgoing-n]
  of everything attached to root, pick the Users older than 30: [idiom.filter-nodes, node-edge-patterns.filters-nest-inside-the-reference]
  people linked by a friendship that began before 2020: [idiom.filter-edges]
  read the weight stored on a connection: [idiom.edge-objects, node-edge-patterns.edge-n-returns-the-edge]
  second-degree contacts of a person: [idiom.multi-hop, node-edge-patterns.multi-hop-chains-in-one]
  flag all of the children as archived in one go: [idiom.bulk-assign, node-edge-patterns.assign-comprehensions-bulk-update-fields]
  are these two already adjacent: [idiom.is-connected]
  model a Person as a kind of vertex with a name and an age: [idiom.declare-node, node-edge-patterns.use-node-edge-for-graph]
  a custom relationship with its own attributes: [idiom.declare-edge, node-edge-patterns.use-node-edge-for-graph]
  an agent that roams the graph and acts on each City: [idiom.declare-walker]
  have the door react when somebody arrives at it: [idiom.node-ability, walker-patterns.keyword-pairs-depend-on-which]
  post-order processing once the subtree is done: [idiom.exit-ability, walker-patterns.accumulate-then-report-once-from]
  share traversal logic between two walkers: [idiom.walker-inheritance, walker-patterns.walkers-inherit-walker-sub-base]
  syntax for a helper that takes two ints and returns one: [idiom.function, types.every-def-parameter-needs-a]
  what is the equivalent of a dataclass: [idiom.obj]
  work out the area from the width and height at construction time: [idiom.postinit, has-fields.computed-fields-by-postinit]
  subclass Animal and call the parent's version of speak: [idiom.inheritance, impl-files.override-def-is-required-on]
  keep method bodies apart from their declarations: [idiom.impl, impl-files.same-basename-pairs-the-files, impl-files.decl-impl-not-decl-decl]
  a fixed set of named options such as RED, GREEN and BLUE: [idiom.enum, core-cheatsheet.enums-use-jac-form-not]
  a setting that every function in the file can see: [idiom.glob, core-cheatsheet.globals-and-entry-points]
  where does the program start, is there a main: [core-cheatsheet.globals-and-entry-points]
  use sqrt from math: [idiom.import, core-cheatsheet.python-stdlib-needs-explicit-import, python-interop.python-jac-source-use-any]
  call numpy from my code: [idiom.import, python-interop.python-jac-source-use-any, python-interop.import-py-does-not-exist]
  produce items lazily, one at a time: [idiom.generator]
  something like a switch statement: [idiom.match]
  how do I write else if: [idiom.if]
  pick one of two values in a single expression: [core-cheatsheet.ternary-is-python-style-a]
  do it ten times with a counter: [idiom.for, idiom.while]
  retry until it succeeds: [idiom.while]
  map and filter an array in one line: [idiom.comprehension]
  pass a small inline callback: [idiom.lambda, core-cheatsheet.lambdas-must-be-typed-expression]
  rank the players from highest score to lowest: [idiom.sort]
  go through the key-value pairs of a hash map: [idiom.dict, idiom.for]
  word frequency histogram: [idiom.count]
  only the distinct tags: [idiom.unique]
  break a sentence up into words: [idiom.split-join]
  don't crash when the conversion fails: [idiom.try-except]
  signal that an argument is invalid: [idiom.raise]
  optional chaining: [idiom.null-safe]
  a field that can be left empty: [has-fields.for-optional-references-use-t, types.use-t-none-not-optional]
  a stable identifier for a vertex to send to the client: [builtin.jid, sv-persistence.find-by-id-keys-on]
  draw the graph to see what it looks like: [builtin.printgraph, node-edge-patterns.visualize-print-printgraph-root-printgraph]
  let other users read my node: [builtin.grant]
  flush pending changes to the database now: [builtin.commit, builtin.save]
  why is my data gone on the next run: [sv-persistence.a-node-is-not-persisted, node-edge-patterns.a-node-needs-root-attachment, node-edge-patterns.jac-run-persists-graph-state]
  a computed attribute with an accessor: [has-fields.properties-has-x-t-getter, has-fields.omit-the-setter-read-only, has-fields.computed-fields-by-postinit]
  run several slow jobs in parallel and gather the results: [concurrency.flow-wait-launch-many-then, concurrency.async-def-await-asyncio-interop]
  embed a snippet of raw Python: [python-interop.inline-python-py-blocks]
  check in a test that bad input throws: [testing.expecting-an-exception]
  hide a member from code outside the class: [has-fields.access-tags-has-priv-secret]
  give a long type a shorter name: [types.type-aliases-named-constructors-self]
unrelated:
  - a recipe for lentil soup
  - how far away is the moon
  - write a wedding toast
  - should I rent or buy a house
  - how do bees make honey
  - top sights in Rome
  - fix a dripping tap
  - who wrote Middlemarch
  - a baby walker for a one year old
  - the edge of the cliff is dangerous
  - swollen lymph nodes
  - report a stolen credit card
  - good morning
  - tell me a story
  - set up a Postgres replica
  - install a printer driver on Windows
  - flexbox layout with a sticky footer
  - sign a commit with GPG
  - Terraform module for an S3 bucket
  - export a video from Premiere
  - prove that the square root of two is irrational
  - knit a scarf
  - how to meditate
  - the plot of Hamlet
  - marathon training plan
  - what should I cook for dinner tonight
  - who won the World Cup in 2018
  - translate thank you into Japanese
  - how do vaccines work
  - draft a resignation letter
  - best exercises for lower back pain
  - convert 30 Celsius to Fahrenheit
  - when is the best time to visit Japan
  - connect my headphones to the TV
  - write a book report on Dracula
  - how do I inherit my aunt's house
  - why is the sky blue
  - change a flat tyre
  - recommend a science fiction film
  - thanks, that was helpful
  - explain inflation to a child
  - how often should I water a cactus
  - squash my last three git commits
  - centre a div with CSS
  - fine-tune a transformer on my dataset
  - SQL left join with a group by
  - Rust borrow checker complains about lifetimes
  - VLOOKUP across two Excel sheets
  - regex for an email address
  - resize a JPEG to a thumbnail
  - send a push notification on Android
  - set up a GitHub Actions workflow
  - how do I quit vim
  - blink an LED on an Arduino
  - write a fragment shader for water
  - OAuth login with Google
  - segmentation fault in my C program
  - open a port in the firewall
  - train a random forest classifier
  - typeset a matrix in LaTeX
  - take card payments with Stripe
  - speed up a slow webpack build
  - scrape a website behind a login
  - play a sound when a button is clicked
  - fast Fourier transform of a signal
  - shrink a Docker image
  - renew a TLS certificate
