// >>>HOLE id="bump_counter" family="fs" source="bump_counter" instruction="Export `async function bump(path)`. Read the whole number in the file, taking 0 if the file is missing. Write the next number back as plain digits, and return that number."
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";

export async function bump(path) {
  const next = (existsSync(path) ? Number(await readFile(path, "utf8")) : 0) + 1;
  await writeFile(path, String(next));
  return next;
}
// <<<HOLE
// >>>HIDDEN
seed({ visits: "99" });
show(await solution.bump("visits"), await solution.bump("visits"), await solution.bump("builds"), disk());
// <<<HIDDEN
