// >>>HOLE id="link_target" family="fs" source="link_target" instruction="Export `async function linkTarget(path)`. If path is a symbolic link, return the target as the link stores it. Otherwise return null."
import { lstat, readlink } from "node:fs/promises";

export async function linkTarget(path) {
  return (await lstat(path)).isSymbolicLink() ? readlink(path) : null;
}
// <<<HOLE
// >>>HIDDEN
import { symlinkSync } from "node:fs";

seed({ "real.txt": "r" });
symlinkSync("real.txt", "alias");
symlinkSync("../gone", "broken");
for (const path of ["alias", "broken", "real.txt"]) show(await solution.linkTarget(path));
// <<<HIDDEN
