// >>>HOLE id="make_scratch" family="fs" source="make_scratch" instruction="Export `async function makeScratch(prefix)`. Create a new temporary directory whose path is prefix followed by random characters. Return its path."
import { mkdtemp } from "node:fs/promises";

export async function makeScratch(prefix) {
  return mkdtemp(prefix);
}
// <<<HOLE
// >>>HIDDEN
import { statSync } from "node:fs";

const made = [await solution.makeScratch("job-"), await solution.makeScratch("job-"), await solution.makeScratch("x_")];
show(new Set(made).size, made.map((path) => statSync(path).isDirectory()));
show(made.map((path) => /^(job-|x_)./.exec(path)?.[1]), Object.keys(disk()).length);
// <<<HIDDEN
