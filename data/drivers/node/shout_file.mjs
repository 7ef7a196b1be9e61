// >>>HOLE id="shout_file" family="stream" source="shout_file" instruction="Export `async function shoutFile(source, target)`. Stream the UTF-8 file source into the file target, converting its text to upper case. Return true once all is written."
import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

export async function shoutFile(source, target) {
  const loud = createReadStream(source, "utf8").map((chunk) => chunk.toUpperCase());
  await pipeline(loud, createWriteStream(target));
  return true;
}
// <<<HOLE
// >>>HIDDEN
seed({ "a.txt": "quiet é\n", "big.txt": "ab".repeat(50000) });
show(await solution.shoutFile("a.txt", "A.txt"), await solution.shoutFile("big.txt", "BIG.txt"));
show(disk()["A.txt"], disk()["a.txt"], disk()["BIG.txt"] === "AB".repeat(50000));
// <<<HIDDEN
