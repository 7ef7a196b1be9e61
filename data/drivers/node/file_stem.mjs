// >>>HOLE id="file_stem" family="path" source="file_stem" instruction="Export `async function stemOf(path)`. Return the file name of path without its directories and without its last extension."
import { parse } from "node:path";

export async function stemOf(path) {
  return parse(path).name;
}
// <<<HOLE
// >>>HIDDEN
for (const path of ["/srv/a.tar.gz", "notes.md", "v1.2/Makefile"]) show(await solution.stemOf(path));
// <<<HIDDEN
