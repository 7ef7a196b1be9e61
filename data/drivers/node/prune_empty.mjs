// >>>HOLE id="prune_empty" family="fs" source="prune_empty" instruction="Export `async function pruneEmpty(folder)`. Remove every directory below folder that holds no file at any depth. Keep folder itself. Return how many directories were removed."
import { readdir, rmdir } from "node:fs/promises";
import { join } from "node:path";

export async function pruneEmpty(folder) {
  let removed = 0;
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const inner = join(folder, entry.name);
    removed += await pruneEmpty(inner);
    if ((await readdir(inner)).length === 0) {
      await rmdir(inner);
      removed += 1;
    }
  }
  return removed;
}
// <<<HOLE
// >>>HIDDEN
seed({ "t/a/b/c/": "", "t/d/keep.txt": "", "t/d/e/": "", "u/v/": "" });
show(await solution.pruneEmpty("t"), await solution.pruneEmpty("u"), disk());
// <<<HIDDEN
