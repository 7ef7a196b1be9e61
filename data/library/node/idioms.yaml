# Model-written. A prompt shows signature, doc and example. The tests put each example into its frame's hole,
# followed by its `then`, run it, and compare what it prints.
format_version: 1
frames:
  module: |
    import { mkdirSync as makeFolder, writeFileSync as seed, readFileSync as bytesOf } from "node:fs";
    makeFolder("data/old", { recursive: true });
    seed("data/old/a.txt", "a");
    seed("notes.txt", "one\ntwo\n");
    seed("config.json", '{"port": 80}');
    __HOLE__
idioms:
  unique:
    signature: "[...new Set(array)]"
    doc: Deduplicate an array, keeping the first of each value.
    example: |
      const distinct = [...new Set([3, 1, 3, 2])];
    frame: module
    then: console.log(distinct.join());
    prints: 3,1,2
  group-by:
    signature: "(groups[key] ??= []).push(item)"
    doc: Group the items of an array by a key.
    example: |
      const groups = {};
      for (const word of ["ant", "bee", "ape"]) (groups[word[0]] ??= []).push(word);
    frame: module
    then: console.log(JSON.stringify(groups));
    prints: '{"a":["ant","ape"],"b":["bee"]}'
  count:
    signature: "counts.set(key, (counts.get(key) ?? 0) + 1)"
    doc: Count the occurrences of each value.
    example: |
      const counts = new Map();
      for (const key of ["a", "b", "a"]) counts.set(key, (counts.get(key) ?? 0) + 1);
    frame: module
    then: console.log([...counts].join(" "));
    prints: a,2 b,1
  chunk:
    signature: "array.slice(i, i + size)"
    doc: Cut an array into chunks of a fixed size.
    example: |
      const items = [1, 2, 3, 4, 5], chunks = [];
      for (let i = 0; i < items.length; i += 2) chunks.push(items.slice(i, i + 2));
    frame: module
    then: console.log(JSON.stringify(chunks));
    prints: "[[1,2],[3,4],[5]]"
  deep-copy:
    signature: "structuredClone(value)"
    doc: Deep copy an object, with its Maps, Sets and Dates. It needs no import.
    example: |
      const original = { tags: ["a"] };
      const copy = structuredClone(original);
    frame: module
    then: copy.tags.push("b"); console.log(original.tags.length);
    prints: "1"
  parallel:
    signature: "await Promise.all(items.map(asyncFunction))"
    doc: Run async calls concurrently and collect their results in order.
    example: |
      const results = await Promise.all([1, 2].map(async (n) => n * 2));
    frame: module
    then: console.log(results.join());
    prints: 2,4
  read-json:
    signature: 'JSON.parse(await readFile(path, "utf8"))'
    doc: Read and parse a JSON file.
    example: |
      import { readFile } from "node:fs/promises";
      const config = JSON.parse(await readFile("config.json", "utf8"));
    frame: module
    then: console.log(config.port);
    prints: "80"
  write-json:
    signature: "await writeFile(path, JSON.stringify(value, null, 2))"
    doc: Write a value to a JSON file.
    example: |
      import { writeFile } from "node:fs/promises";
      await writeFile("out.json", JSON.stringify({ port: 80 }, null, 2));
    frame: module
    then: console.log(JSON.parse(bytesOf("out.json")).port);
    prints: "80"
  file-exists:
    signature: "existsSync(path): boolean"
    doc: Check whether a file or directory exists. node:fs/promises has no exists.
    example: |
      import { existsSync } from "node:fs";
      const found = existsSync("notes.txt");
    frame: module
    then: console.log(found, existsSync("none"));
    prints: true false
  walk-directory:
    signature: "await readdir(path, { recursive: true })"
    doc: List a directory tree recursively. The names are relative to the directory, and include its subdirectories.
    example: |
      import { readdir } from "node:fs/promises";
      const names = await readdir("data", { recursive: true });
    frame: module
    then: console.log(names.sort().join());
    prints: old,old/a.txt
  read-lines:
    signature: "for await (const line of file.readLines())"
    doc: Read a file line by line.
    example: |
      import { open } from "node:fs/promises";
      const lines = [];
      for await (const line of (await open("notes.txt")).readLines()) lines.push(line);
    frame: module
    then: console.log(lines.join());
    prints: one,two
  atomic-write:
    signature: "await writeFile(draft, data); await rename(draft, path)"
    doc: Write a file atomically, through a temporary file beside it.
    example: |
      import { rename, writeFile } from "node:fs/promises";
      await writeFile("notes.txt.tmp", "new");
      await rename("notes.txt.tmp", "notes.txt");
    frame: module
    then: console.log(bytesOf("notes.txt", "utf8"));
    prints: new
  hash-text:
    signature: 'createHash(algorithm).update(text).digest("hex")'
    doc: Hash a string, with sha256, sha512, sha1 or md5.
    example: |
      import { createHash } from "node:crypto";
      const hex = createHash("sha256").update("abc").digest("hex");
    frame: module
    then: console.log(hex.slice(0, 16));
    prints: ba7816bf8f01cfea
  hash-file:
    signature: 'createHash(algorithm).update(await readFile(path)).digest("hex")'
    doc: Hash the contents of a file.
    example: |
      import { createHash } from "node:crypto";
      import { readFile } from "node:fs/promises";
      const hex = createHash("md5").update(await readFile("data/old/a.txt")).digest("hex");
    frame: module
    then: console.log(hex);
    prints: 0cc175b9c0f1b6a831c399e269772661
  hmac:
    signature: 'createHmac(algorithm, key).update(message).digest("hex")'
    doc: Compute the HMAC of a message with a secret key.
    example: |
      import { createHmac } from "node:crypto";
      const hex = createHmac("sha256", "Jefe").update("what do ya want for nothing?").digest("hex");
    frame: module
    then: console.log(hex.slice(0, 16));
    prints: 5bdcc146bf60754e
  random-token:
    signature: 'randomBytes(size).toString("hex")'
    doc: Make a secure random token. Each byte gives two hex digits.
    example: |
      import { randomBytes } from "node:crypto";
      const token = randomBytes(16).toString("hex");
    frame: module
    then: console.log(/^[0-9a-f]{32}$/.test(token));
    prints: "true"
  hash-password:
    signature: 'scryptSync(password, salt, keyLength).toString("hex")'
    doc: Hash a password with a salt.
    example: |
      import { scryptSync } from "node:crypto";
      const hex = scryptSync("pleaseletmein", "SodiumChloride", 8).toString("hex");
    frame: module
    then: console.log(hex);
    prints: 7023bdcb3afd7348
  encrypt:
    signature: "Buffer.concat([cipher.update(data), cipher.final()])"
    doc: Encrypt and decrypt data with a symmetric cipher.
    example: |
      import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
      const key = randomBytes(32), iv = randomBytes(16);
      const cipher = createCipheriv("aes-256-cbc", key, iv);
      const sealed = Buffer.concat([cipher.update("secret"), cipher.final()]);
      const decipher = createDecipheriv("aes-256-cbc", key, iv);
      const text = Buffer.concat([decipher.update(sealed), decipher.final()]).toString();
    frame: module
    then: console.log(text);
    prints: secret
  base64:
    signature: 'Buffer.from(text).toString("base64")'
    doc: Convert text to base64 and back. "hex" and "base64url" work the same way.
    example: |
      const encoded = Buffer.from("hi").toString("base64");
      const decoded = Buffer.from(encoded, "base64").toString();
    frame: module
    then: console.log(encoded, decoded);
    prints: aGk= hi
  gzip-file:
    signature: "await pipeline(createReadStream(from), createGzip(), createWriteStream(to))"
    doc: Gzip a file. createGunzip() in its place unpacks one.
    example: |
      import { createReadStream, createWriteStream } from "node:fs";
      import { pipeline } from "node:stream/promises";
      import { createGzip } from "node:zlib";
      await pipeline(createReadStream("notes.txt"), createGzip(), createWriteStream("notes.txt.gz"));
    frame: module
    then: console.log((await import("node:zlib")).gunzipSync(bytesOf("notes.txt.gz")).length);
    prints: "8"
  stream-to-string:
    signature: "await text(readable)"
    doc: Read a whole stream as text.
    example: |
      import { createReadStream } from "node:fs";
      import { text } from "node:stream/consumers";
      const content = await text(createReadStream("notes.txt"));
    frame: module
    then: console.log(content.length);
    prints: "8"
  transform-stream:
    signature: "await pipeline(source, async function* (chunks) { ... }, destination)"
    doc: Transform data on its way from one stream to another.
    example: |
      import { createReadStream, createWriteStream } from "node:fs";
      import { pipeline } from "node:stream/promises";
      async function* change(chunks) {
        for await (const chunk of chunks) yield chunk.replaceAll("\n", ";");
      }
      await pipeline(createReadStream("notes.txt", "utf8"), change, createWriteStream("out.txt"));
    frame: module
    then: console.log(bytesOf("out.txt", "utf8"));
    prints: one;two;
  replace-extension:
    signature: "format({ dir, name, ext })"
    doc: Change the extension of a path.
    example: |
      import { format, parse } from "node:path";
      const { dir, name } = parse("img/cat.png");
      const changed = format({ dir, name, ext: ".jpg" });
    frame: module
    then: console.log(changed);
    prints: img/cat.jpg
  inside-directory:
    signature: 'relative(base, resolve(base, path)).split(sep)[0] !== ".."'
    doc: Check that a path stays inside a directory. Symbolic links are not followed.
    example: |
      import { relative, resolve, sep } from "node:path";
      const inside = relative("/srv", resolve("/srv", "../etc")).split(sep)[0] !== "..";
    frame: module
    then: console.log(inside);
    prints: "false"
  query-string:
    signature: "new URLSearchParams(object).toString()"
    doc: Encode URL query parameters, and decode them to an object.
    example: |
      const query = new URLSearchParams({ q: "a b" }).toString();
      const values = Object.fromEntries(new URLSearchParams(query));
    frame: module
    then: console.log(query, values.q);
    prints: q=a+b a b
