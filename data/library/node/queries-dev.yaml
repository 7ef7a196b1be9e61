# Model-written. The gate is calibrated on these; add to them freely.
# A query maps to the leaves that answer it. fs.rm stands for fs.rmSync and fs/promises.rm too.
format_version: 1
related:
  recursive mkdir: [fs.mkdir]
  delete a directory recursively: [fs.rm]
  get unique values: [idiom.unique]
  generate a uuid: [crypto.randomUUID]
  ensure the output directory exists: [fs.mkdir]
  Remove the cache folder, and do not fail if it is already gone.: [fs.rm]
  Copy the template directory with everything in it to the destination.: [fs.cp]
  Rename the draft to its final name.: [fs.rename]
  List the names in the folder, sorted.: [fs.readdir]
  Return the contents of the file as UTF-8 text.: [fs.readFile]
  Write the greeting to the file.: [fs.writeFile]
  Append the entry and a newline to the journal.: [fs.appendFile]
  is this path a directory or a regular file: [fs.stat, fs.lstat, fs.Dirent.isDirectory, fs.Dirent.isFile]
  restrict the key file so that only its owner can read it: [fs.chmod]
  create a hard link: [fs.link]
  canonical path with all links resolved: [fs.realpath]
  free space on the disk: [fs.statfs]
  open a file and read 16 bytes at an offset: [fs.open, fs.read, fs.FileHandle.read]
  write a big file as a stream: [fs.createWriteStream, fs.FileHandle.createWriteStream]
  replace a file so that readers never see half of it: [idiom.atomic-write]
  parse package.json and return its version: [idiom.read-json]
  check that the database file exists: [idiom.file-exists, fs.exists, fs.access]
  Return the SHA-1 of the text in hexadecimal.: [idiom.hash-text, crypto.createHash, crypto.hash]
  HMAC-SHA256 of a request body: [idiom.hmac, crypto.createHmac]
  32 cryptographically strong random bytes: [crypto.randomBytes, idiom.random-token]
  store user passwords safely: [idiom.hash-password, crypto.scrypt, crypto.pbkdf2]
  decrypt ciphertext with a key and an iv: [crypto.createDecipheriv, idiom.encrypt]
  check an ed25519 signature: [crypto.verify, crypto.createVerify, crypto.Verify.verify]
  is the path absolute: [path.isAbsolute]
  stop a user's path from escaping the uploads folder: [idiom.inside-directory]
  file name with the extension stripped: [path.basename, path.parse]
  Express the target path relative to the base.: [path.relative]
  name of this computer: [os.hostname]
  am I on Windows or Linux: [os.platform, os.type, process.platform]
  newline sequence of the operating system: [os.EOL]
  seconds since the machine booted: [os.uptime]
  print bold red text in the terminal: [util.styleText]
  parse the contents of a .env file: [util.parseEnv, process.loadEnvFile]
  decode a Uint8Array to a string: [util.TextDecoder, util.TextDecoder.decode, buffer.Buffer.toString]
  is this value a promise: [util/types.isPromise]
  wait until a writable stream is done: [stream.finished]
  parse a stream's contents as JSON: [stream/consumers.json]
  collect a readable's chunks in an array: [stream.Readable.toArray]
  brotli compress a string: [zlib.brotliCompress, zlib.createBrotliCompress]
  allocate a zero-filled buffer of 64 bytes: [buffer.Buffer.alloc]
  read a big-endian 32-bit unsigned integer: [buffer.Buffer.readUInt32BE]
  turn base64 back into text: [idiom.base64]
  call a function every second: [timers.setInterval]
  measure elapsed milliseconds precisely: [perf_hooks.performance.now, console.time]
  ask the user a question on the command line: [readline.Interface.question, readline.createInterface]
  get the page parameter from a URL: [url.URLSearchParams.get, url.URL.searchParams]
  is this string a valid URL: [url.URL.canParse]
  is this a valid IPv4 address: [net.isIPv4, net.isIP]
  quit the program with status 2: [process.exit, process.exitCode]
  assert that a promise rejects: [assert.rejects]
  run heavy work on another thread: [worker_threads.Worker]
  subscribe to an event: [events.EventEmitter.on, events.EventEmitter.addListener, events.on]
  independent copy of a nested object: [idiom.deep-copy]
  how many times each tag appears: [idiom.count]
  download several things at the same time and wait for all: [idiom.parallel]
  set up a/b/c even if a and b aren't there yet: [fs.mkdir]
  wipe the build output and all that's under it: [fs.rm]
  make a backup of config.yml next to the original: [fs.copyFile, fs.cp]
  mirror one folder tree into another place: [fs.cp]
  relocate the upload into the archive folder: [fs.rename]
  what's inside this folder: [fs.readdir, fs.opendir, idiom.walk-directory]
  find every .ts source however deeply it is nested: [idiom.walk-directory, fs.readdir]
  slurp a document from disk into a variable: [fs.readFile]
  persist this string to disk, replacing what was there: [fs.writeFile, idiom.atomic-write]
  tack one more record onto the end of the log: [fs.appendFile]
  how many bytes does the download take up on disk: [fs.stat]
  when was this document last edited: [fs.stat]
  let the script be run like a program: [fs.chmod]
  hand the file over to a different user: [fs.chown]
  make "current" a shortcut to the latest release folder: [fs.symlink]
  where does this soft link lead: [fs.readlink, fs.realpath]
  a throwaway workspace for my test's files: [fs.mkdtemp, os.tmpdir]
  rebuild whenever a source gets saved: [fs.watch, fs.watchFile]
  empty out the log without removing it: [fs.truncate, fs.writeFile, fs.FileHandle.truncate]
  backdate a file: [fs.utimes]
  am I allowed to write here: [fs.access]
  process a 10 GB file without running out of memory: [fs.createReadStream, idiom.read-lines, fs.FileHandle.createReadStream]
  go through a huge CSV one row at a time: [idiom.read-lines, readline.createInterface, fs.FileHandle.readLines]
  make sure the data has really hit the disk: [fs.fsync, fs.FileHandle.sync, fs.fdatasync, fs.FileHandle.datasync]
  load my settings object from settings.json: [idiom.read-json]
  dump the state to disk, pretty-printed: [idiom.write-json]
  is there already something at this location on disk: [idiom.file-exists, fs.exists, fs.access]
  a crash in the middle of saving must not corrupt the file: [idiom.atomic-write]
  a primary key that will never collide: [crypto.randomUUID]
  fingerprint some content for use as a cache key: [idiom.hash-text, crypto.createHash, crypto.hash]
  confirm that the downloaded ISO matches its published checksum: [idiom.hash-file, crypto.createHash, crypto.hash]
  authenticate a webhook payload with the shared secret: [idiom.hmac, crypto.createHmac]
  an unguessable code for a reset link: [idiom.random-token, crypto.randomBytes, crypto.randomUUID]
  roll a fair die: [crypto.randomInt]
  stretch a passphrase into an AES key: [crypto.scrypt, crypto.pbkdf2, idiom.hash-password]
  compare two secrets without leaking where they differ: [crypto.timingSafeEqual]
  scramble a message so only someone with the key can read it: [idiom.encrypt, crypto.createCipheriv, crypto.publicEncrypt]
  make new RSA credentials, public and private: [crypto.generateKeyPair]
  prove with my private key that I wrote this document: [crypto.sign, crypto.createSign, crypto.Sign.sign]
  when does this PEM cert expire: [crypto.X509Certificate, crypto.X509Certificate.validTo]
  which digest algorithms can I use: [crypto.getHashes]
  glue a folder and a filename together portably: [path.join, path.resolve]
  expand ./data into a full location: [path.resolve, fs.realpath]
  which folder contains this file: [path.dirname, path.parse]
  just the last component of /a/b/c.txt: [path.basename, path.parse]
  tell whether the upload ends in .png or .jpg: [path.extname, path.parse]
  tidy up the double slashes and dot-dots: [path.normalize, path.resolve]
  "how to get from one directory to another with ..": [path.relative]
  turn notes.md into notes.html: [idiom.replace-extension, path.format, path.parse]
  break a filename into root, dir, name and suffix: [path.parse]
  guard against ../../etc/passwd in a requested filename: [idiom.inside-directory]
  slash or backslash on this system: [path.sep]
  does the filename fit the wildcard *.test.js: [path.matchesGlob]
  __dirname in an ES module: [url.fileURLToPath, path.dirname]
  how many workers can this box keep busy: [os.availableParallelism, os.cpus]
  how much RAM is left: [os.freemem, process.availableMemory]
  expand the tilde to the user's folder: [os.homedir]
  who is logged in: [os.userInfo]
  find my LAN IP: [os.networkInterfaces]
  is this an ARM or an Intel machine: [os.arch, process.arch, os.machine]
  use an old error-first function with await: [util.promisify]
  "my log shows [Object] instead of the nested fields": [util.inspect, console.dir]
  do two objects have the same contents: [util.isDeepStrictEqual, assert.deepStrictEqual]
  support --verbose and --out on my CLI: [util.parseArgs, process.argv]
  clean the colour escapes out of captured output: [util.stripVTControlCharacters]
  something like sprintf: [util.format]
  warn callers that a function is going away: [util.deprecate, process.emitWarning]
  get the charset out of a Content-Type value: [util.MIMEType, util.MIMEType.params, util.MIMEParams.get]
  get the raw UTF-8 octets of a string: [util.TextEncoder, util.TextEncoder.encode, buffer.Buffer.from]
  hook a source up to a sink and have errors propagate: [stream.pipeline]
  feed an array to something that expects a stream: [stream.Readable.from]
  uppercase data as it flows through: [idiom.transform-stream, stream.Transform, stream.Readable.map]
  drain the request body into one string: [idiom.stream-to-string, stream/consumers.text]
  shrink the old log into a .gz: [idiom.gzip-file, zlib.createGzip, zlib.gzip]
  unpack a gzipped response held in memory: [zlib.gunzip, zlib.unzip, zlib.createGunzip]
  stitch the received binary chunks together: [buffer.Buffer.concat]
  how long is this string in bytes rather than characters: [buffer.Buffer.byteLength]
  encode user:password for a Basic auth header: [idiom.base64]
  are two byte arrays identical: [buffer.Buffer.equals, buffer.Buffer.compare, crypto.timingSafeEqual]
  shell out to git and capture what it prints: [child_process.exec, child_process.execFile, child_process.spawn]
  launch ffmpeg and follow its output live: [child_process.spawn]
  start another node script and exchange messages with it: [child_process.fork, worker_threads.Worker]
  pause for half a second in async code: [timers/promises.setTimeout]
  call off a delayed callback before it fires: [timers.clearTimeout]
  poll the status periodically: [timers.setInterval, timers/promises.setInterval]
  how long did this block take: [perf_hooks.performance.now, console.time, console.timeEnd, perf_hooks.performance.measure]
  read the PORT setting that the shell exported: [process.env]
  which directory was the program started from: [process.cwd]
  what did the user type after the script's name: [process.argv, util.parseArgs]
  send SIGTERM to a pid: [process.kill, child_process.ChildProcess.kill]
  print without a trailing newline: [process.stdout]
  consume whatever is piped into my script: [process.stdin, idiom.stream-to-string]
  prompt for a name in the terminal and wait for the answer: [readline.Interface.question, readline.createInterface]
  which Node release am I running on: [process.version, process.versions]
  a tiny web backend that answers on port 3000: [http.createServer, net.Server.listen]
  download a page over TLS: [https.get, https.request]
  respond with a 404: [http.ServerResponse.statusCode, http.ServerResponse.writeHead]
  open a raw TCP connection to Redis: [net.connect, net.createConnection, net.Socket, net.Socket.connect]
  send a UDP packet: [dgram.createSocket, dgram.Socket.send]
  which IP does example.com have: [dns.lookup, dns.resolve4, dns.resolve]
  find the mail servers of a domain: [dns.resolveMx]
  pull the domain out of a link: [url.URL, url.URL.hostname, url.URL.host]
  turn {a, b} into a=1&b=2: [idiom.query-string, url.URLSearchParams, querystring.stringify]
  simple pub/sub inside my app: [events.EventEmitter, events.EventEmitter.on, events.EventEmitter.emit]
  await the moment the server fires ready: [events.once, events.EventEmitter.once]
  detach a handler that I registered earlier: [events.EventEmitter.off, events.EventEmitter.removeListener]
  notify all the subscribers: [events.EventEmitter.emit]
  expect this call to blow up in a test: [assert.throws, assert.rejects]
  fail the test unless the result matches the expected structure: [assert.deepStrictEqual, assert.deepEqual]
  write a unit test without jest: [test.test, test.suite]
  carry a request id through async calls without passing it: [async_hooks.AsyncLocalStorage.run, async_hooks.AsyncLocalStorage.getStore]
  evaluate a snippet of JavaScript with its own globals: [vm.runInNewContext, vm.runInContext, vm.createContext, vm.Script.runInNewContext]
  keep a CPU-bound job from freezing the event loop: [worker_threads.Worker]
  is my output going to a terminal or being redirected: [tty.isatty, tty.WriteStream.isTTY]
  show records as rows and columns in the console: [console.table]
  how big has the heap grown: [v8.getHeapStatistics, v8.getHeapSpaceStatistics]
  each email should appear just once in the list: [idiom.unique]
  bucket the orders per customer: [idiom.group-by]
  tally the votes for each candidate: [idiom.count]
  send the ids in batches of fifty: [idiom.chunk]
  modify the config without touching the original's nested parts: [idiom.deep-copy]
  fire off all the requests together instead of one after another: [idiom.parallel]
unrelated:
  - bake a sourdough loaf
  - what is the tallest mountain in Africa
  - write a birthday poem for my sister
  - how do tides work
  - cheap flights to Lisbon
  - tell me a joke
  - the meaning of life
  - treat a bee sting
  - learn to play chess openings
  - file my income tax return
  - a stream runs through the valley
  - hello
  - make a bar chart in matplotlib
  - write a Dockerfile for a Django app
  - Vue component with a dropdown
  - add an index to a Postgres table
  - add two numbers
  - reverse a string
  - factorial of n
  - is the number prime
  - FizzBuzz up to 100
  - largest number in an array
  - sum of the even numbers
  - Return the median of the numbers.
  - Clamp the value between low and high.
  - Return true if the two words are anagrams.
  - Transpose the grid.
  - distance between two points
  - compound interest after ten years
  - longest common prefix of some words
  - Caesar shift a word by three letters
  - invert a binary tree
  - Return true.
  - Return an empty array if there are none.
  - Return how many there were.
  - Export it as an async function.
  - the winner of a tic-tac-toe board
  - digits of a number added together
  - merge overlapping intervals
  - convert camelCase to snake_case
  - what wine goes with salmon
  - plan a weekend in Prague
  - who painted the Night Watch
  - how do I get a stain out of a shirt
  - write a cover letter for a nursing job
  - is it going to rain tomorrow
  - should I invest in crypto
  - the best path up Ben Nevis
  - where can I stream old films
  - how does the immune system work
  - teach my dog to sit
  - rules of cricket
  - summarise the French Revolution
  - my child will not go to sleep
  - thanks a lot
  - tune a guitar
  - React hook for form state
  - animate a button on hover with CSS
  - SQL query for the top customers by revenue
  - pivot a pandas dataframe
  - Helm chart for a microservice
  - train a neural network on MNIST
  - Swift optional unwrapping
  - Java NullPointerException in a Spring controller
  - draw a circle on a canvas
  - crop and rotate a photo
  - generate a PDF invoice
  - send an SMS with Twilio
  - design a GraphQL schema
  - make a character jump in Unity
  - conditional formatting in a spreadsheet
  - configure ESLint and Prettier
  - scroll to an element in the browser
  - render Markdown as HTML
  - nth Fibonacci number
  - is this word a palindrome
  - capitalise each word of a title
  - convert a number to Roman numerals
  - check that the brackets are balanced
  - shortest route with Dijkstra
  - solve a sudoku
  - is it a leap year
  - average of the test scores
  - sort the people by age
  - Celsius to Fahrenheit
  - implement an LRU cache
  - all permutations of a list
  - edit distance between two words
  - round a price to two decimals
  - flatten a nested array
