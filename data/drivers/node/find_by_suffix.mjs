// >>>HOLE id="find_by_suffix" family="fs" source="find_by_suffix" instruction="Export `async function findBySuffix(folder, suffix)`. Find the files at any depth under folder whose names end with suffix. Return their paths relative to folder, sorted."
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";

export async function findBySuffix(folder, suffix) {
  const found = [];
  for (const name of await readdir(folder, { recursive: true })) {
    if (name.endsWith(suffix) && (await stat(join(folder, name))).isFile()) found.push(name);
  }
  return found.sort();
}
// <<<HOLE
// >>>HIDDEN
seed({ "p/z.js": "", "p/a/b/c.js": "", "p/a/d.json": "", "p/chart.js/readme.md": "" });
show(await solution.findBySuffix("p", ".js"), await solution.findBySuffix("p/a", ".json"), await solution.findBySuffix("p", ".py"));
// <<<HIDDEN
