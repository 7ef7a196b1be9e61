// >>>HOLE id="list_subfolders" family="fs" source="list_subfolders" instruction="Export `async function subfolders(folder)`. Return the sorted names of the directories directly inside folder, leaving out the files."
import { readdir } from "node:fs/promises";

export async function subfolders(folder) {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name).sort();
}
// <<<HOLE
// >>>HIDDEN
seed({ "repo/src/lib/a.js": "", "repo/v1.2/": "", "repo/LICENSE": "", "flat/x.txt": "" });
show(await solution.subfolders("repo"), await solution.subfolders("flat"));
// <<<HIDDEN
