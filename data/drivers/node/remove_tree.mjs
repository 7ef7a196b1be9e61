// >>>HOLE id="remove_tree" family="fs" source="remove_tree" instruction="Export `async function removeTree(path)`. Delete the directory at path with everything in it. It is no error if it does not exist. Return true."
import { rm } from "node:fs/promises";

export async function removeTree(path) {
  await rm(path, { recursive: true, force: true });
  return true;
}
// <<<HOLE
// >>>HIDDEN
seed({ "cache/a/b.txt": "1", "cache/c.txt": "2", "cached.txt": "stay", "hollow/": "" });
show(await solution.removeTree("cache"), await solution.removeTree("hollow"), await solution.removeTree("absent"));
show(disk());
// <<<HIDDEN
