// >>>HOLE id="path_exists" family="fs" source="path_exists" instruction="Export `async function pathExists(path)`. Return true if a file or directory exists at path, and false otherwise."
import { existsSync } from "node:fs";

export async function pathExists(path) {
  return existsSync(path);
}
// <<<HOLE
// >>>HIDDEN
seed({ "docs/a.md": "" });
for (const path of ["docs", "docs/a.md", "docs/b.md", "other/a.md"]) show(await solution.pathExists(path));
// <<<HIDDEN
