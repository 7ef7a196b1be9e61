# Model-written, and fixed before any alias or idiom existed. Report on it; never tune on it or copy from it.
# A query maps to the leaves that answer it. fs.rm stands for fs.rmSync and fs/promises.rm too.
format_version: 1
related:
  make a nested folder structure even if the parents are absent: [fs.mkdir]
  wipe the build folder and all that is inside it: [fs.rm]
  get rid of a single stale lock file: [fs.unlink, fs.rm]
  duplicate a whole project tree into a backup location: [fs.cp]
  make a copy of report.txt called report.bak: [fs.copyFile, fs.cp]
  move an uploaded file into the archive folder: [fs.rename]
  which entries does this directory contain: [fs.readdir, fs.opendir]
  load a text file into a string: [fs.readFile]
  save a string to disk, replacing what was there: [fs.writeFile]
  add a line to the end of a log file: [fs.appendFile]
  how many bytes big is a file: [fs.stat]
  when was the file last modified: [fs.stat]
  mark a shell script as executable: [fs.chmod]
  point a symbolic link at the latest release: [fs.symlink]
  find out where a symlink points: [fs.readlink, fs.realpath]
  scratch directory with a unique name: [fs.mkdtemp]
  cut a file down to its first 100 bytes: [fs.truncate, fs.ftruncate, fs.FileHandle.truncate]
  get notified when a config file changes: [fs.watch, fs.watchFile]
  set the access and modification timestamps of a file: [fs.utimes]
  tell whether a path is present on disk: [idiom.file-exists, fs.exists, fs.access]
  load settings from a JSON file: [idiom.read-json]
  store an object in a file as pretty JSON: [idiom.write-json]
  find all files under a folder at any depth: [idiom.walk-directory, fs.readdir]
  process a huge log one line at a time: [idiom.read-lines, readline.createInterface, fs.FileHandle.readLines]
  a fresh version 4 identifier for each order: [crypto.randomUUID]
  SHA-256 hex digest of a message: [idiom.hash-text, crypto.createHash, crypto.hash]
  md5 checksum of a download on disk: [idiom.hash-file, crypto.createHash]
  sign a webhook payload with a shared secret: [idiom.hmac, crypto.createHmac]
  unguessable session token in hex: [idiom.random-token, crypto.randomBytes]
  roll a die with secure randomness: [crypto.randomInt]
  compare two secrets without leaking timing: [crypto.timingSafeEqual]
  derive a key from a passphrase and salt: [crypto.scrypt, crypto.pbkdf2, idiom.hash-password]
  encrypt a message with AES: [idiom.encrypt, crypto.createCipheriv]
  make an RSA public and private key: [crypto.generateKeyPair]
  glue folder and file name into one path: [path.join]
  turn a relative path into an absolute one: [path.resolve]
  what suffix does this file name have: [path.extname]
  just the file name without its folders: [path.basename]
  the folder that contains a given file: [path.dirname]
  route from one directory to another: [path.relative]
  collapse dot segments and double slashes in a path: [path.normalize]
  break a path into root, dir, name and extension: [path.parse]
  swap .md for .html at the end of a path: [idiom.replace-extension]
  where is the current user's home folder: [os.homedir]
  how many cores does this machine have: [os.availableParallelism, os.cpus]
  amount of RAM installed: [os.totalmem]
  the system's location for temporary files: [os.tmpdir]
  use await with an old callback-style function: [util.promisify]
  are two nested objects structurally the same: [util.isDeepStrictEqual, assert.deepStrictEqual]
  read --verbose and --out flags from argv: [util.parseArgs]
  printf-style message with %s and %d: [util.format]
  remove ANSI colour codes from terminal output: [util.stripVTControlCharacters]
  debug dump of a deeply nested object: [util.inspect, console.dir]
  chain a source, a transform and a sink with error handling: [stream.pipeline, idiom.transform-stream]
  make a readable stream out of an array: [stream.Readable.from]
  gather everything a stream emits into a string: [stream/consumers.text, idiom.stream-to-string]
  uppercase each chunk passing through a stream: [idiom.transform-stream, stream.Transform, stream.Readable.map]
  compress a log file to .gz: [idiom.gzip-file, zlib.createGzip, zlib.gzip]
  decompress gzipped bytes: [zlib.gunzip, zlib.createGunzip, zlib.unzip]
  encode a string as base64: [idiom.base64]
  join several buffers into one: [buffer.Buffer.concat]
  size of a string in UTF-8 bytes: [buffer.Buffer.byteLength]
  pause for half a second inside an async function: [timers/promises.setTimeout]
  run git and capture what it prints: [child_process.execFile, child_process.exec, child_process.spawn]
  extract the host name from a web address: [url.URL.hostname, url.URL, url.URL.host]
  build a query string from an object: [idiom.query-string, url.URLSearchParams, querystring.stringify]
  convert import.meta.url to a file system path: [url.fileURLToPath]
  read the PORT environment variable: [process.env]
  which directory was the program started in: [process.cwd]
  start a small web server: [http.createServer]
  look up the IP address of a domain: [dns.lookup, dns.resolve, dns.resolve4]
  await the next time an emitter fires an event: [events.once, events.EventEmitter.once]
  drop repeated items from a list: [idiom.unique]
  bucket records by their category: [idiom.group-by]
  split a list into batches of ten: [idiom.chunk]
unrelated:
  - what is the capital of Australia
  - write a haiku about autumn rain
  - recommend a wine to go with salmon
  - how do I change a flat bicycle tyre
  - translate good morning into Portuguese
  - summarize the causes of the First World War
  - plan a three day trip to Kyoto
  - why do cats purr
  - draft an email asking for a pay rise
  - best exercises for lower back pain
  - explain how vaccines work
  - who won the 2018 football world cup
  - center a div with CSS grid
  - SQL query for the second highest salary
  - train a random forest in scikit-learn
  - undo my last git commit
  - React hook that toggles dark mode
  - borrow checker error in Rust
  - compute the nth Fibonacci number
  - check whether a word is a palindrome
  - greatest common divisor of two integers
  - convert Celsius to Fahrenheit
  - multiply two matrices
  - is this year a leap year
  - Roman numeral for a number
  - binary search in a sorted array
  - count the vowels in a sentence
  - check that brackets are balanced
  - area of a triangle from its three sides
  - monthly payment on a mortgage
  - capitalize the first letter of each word
  - solve the eight queens puzzle
  - shortest path in a weighted graph
  - score a game of ten-pin bowling
  - average of a list of grades
