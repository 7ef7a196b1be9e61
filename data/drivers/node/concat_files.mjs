// >>>HOLE id="concat_files" family="stream" source="concat_files" instruction="Export `async function concatFiles(sources, target)`. Write the bytes of the files in the array sources, one after another, to the file target, replacing it. Return the number of bytes written."
import { readFile, writeFile } from "node:fs/promises";

export async function concatFiles(sources, target) {
  const whole = Buffer.concat(await Promise.all(sources.map((source) => readFile(source))));
  await writeFile(target, whole);
  return whole.length;
}
// <<<HOLE
// >>>HIDDEN
seed({ p1: Buffer.from([0x61, 0xc3]), p2: Buffer.from([0xa9, 0x62]), p3: "!", all: "stale stale" });
show(await solution.concatFiles(["p1", "p2", "p3"], "all"), disk().all);
show(await solution.concatFiles(["p3", "p3"], "two"), disk().two);
// <<<HIDDEN
