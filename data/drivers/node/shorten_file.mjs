// >>>HOLE id="shorten_file" family="fs" source="shorten_file" instruction="Export `async function shorten(path, size)`. Truncate the file to its first size bytes, and return size."
import { truncate } from "node:fs/promises";

export async function shorten(path, size) {
  await truncate(path, size);
  return size;
}
// <<<HOLE
// >>>HIDDEN
seed({ "a.log": "0123456789", "b.log": "ééé", "c.log": "zzz" });
show(await solution.shorten("a.log", 3), await solution.shorten("b.log", 4), await solution.shorten("c.log", 0), disk());
// <<<HIDDEN
