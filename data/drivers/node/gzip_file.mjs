// >>>HOLE id="gzip_file" family="stream" source="gzip_file" instruction="Export `async function gzipFile(path)`. Compress the file with gzip into the same path with .gz added, keeping the original. Return the new path."
import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";

export async function gzipFile(path) {
  await pipeline(createReadStream(path), createGzip(), createWriteStream(`${path}.gz`));
  return `${path}.gz`;
}
// <<<HOLE
// >>>HIDDEN
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

seed({ "a.log": "tick tock", "d/b.csv": "1,2\n" });
for (const path of ["a.log", "d/b.csv"]) show(await solution.gzipFile(path), gunzipSync(readFileSync(`${path}.gz`)).toString());
show(Object.keys(disk()).sort());
// <<<HIDDEN
