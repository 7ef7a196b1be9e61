// >>>HOLE id="write_records" family="stream" source="write_records" instruction="Export `async function writeRecords(path, records)`. Stream the array of records to the file as JSON Lines, each as compact JSON followed by a newline. Return the number of records."
import { createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

export async function writeRecords(path, records) {
  const lines = Readable.from(records.map((record) => `${JSON.stringify(record)}\n`));
  await pipeline(lines, createWriteStream(path));
  return records.length;
}
// <<<HOLE
// >>>HIDDEN
show(await solution.writeRecords("a.jsonl", [{ id: 1 }, { id: 2, note: "x\ny" }]), await solution.writeRecords("b.jsonl", []));
show(disk());
// <<<HIDDEN
