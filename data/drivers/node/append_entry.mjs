// >>>HOLE id="append_entry" family="fs" source="append_entry" instruction="Export `async function appendEntry(path, entry)`. Append entry and a newline to the file, which may not exist yet. Return true."
import { appendFile } from "node:fs/promises";

export async function appendEntry(path, entry) {
  await appendFile(path, `${entry}\n`);
  return true;
}
// <<<HOLE
// >>>HIDDEN
seed({ "run.log": "boot\n" });
show(await solution.appendEntry("run.log", "ready"), await solution.appendEntry("run.log", "stop"));
show(await solution.appendEntry("fresh.log", "first"), disk());
// <<<HIDDEN
