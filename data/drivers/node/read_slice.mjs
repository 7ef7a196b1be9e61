// >>>HOLE id="read_slice" family="fs" source="read_slice" instruction="Export `async function readSlice(path, start, length)`. Return length bytes of the file from the offset start, as a lower-case hex string. Return fewer if the file ends first."
import { readFile } from "node:fs/promises";

export async function readSlice(path, start, length) {
  return (await readFile(path)).subarray(start, start + length).toString("hex");
}
// <<<HOLE
// >>>HIDDEN
seed({ "img.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0xff]) });
for (const [start, length] of [[0, 2], [2, 3], [4, 9]]) show(await solution.readSlice("img.png", start, length));
// <<<HIDDEN
