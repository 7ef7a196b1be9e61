// >>>HOLE id="grep_lines" family="stream" source="grep_lines" instruction="Export `async function grepLines(path, word)`. Read the file line by line. Return the numbers, counted from 1, of the lines that contain word."
import { open } from "node:fs/promises";

export async function grepLines(path, word) {
  const found = [];
  let number = 0;
  for await (const line of (await open(path)).readLines()) {
    number += 1;
    if (line.includes(word)) found.push(number);
  }
  return found;
}
// <<<HOLE
// >>>HIDDEN
seed({ "app.log": "ERROR disk\nok\n\nan ERROR again\nok" });
for (const word of ["ERROR", "ok", "."]) show(await solution.grepLines("app.log", word));
// <<<HIDDEN
