// >>>HOLE id="copy_tree" family="fs" source="copy_tree" instruction="Export `async function copyTree(source, target)`. Copy the directory source, with all its files and subdirectories, to target. Return target."
import { cp } from "node:fs/promises";

export async function copyTree(source, target) {
  await cp(source, target, { recursive: true });
  return target;
}
// <<<HOLE
// >>>HIDDEN
seed({ "site/index.html": "<p>", "site/css/main.css": "p{}", "site/img/": "" });
show(await solution.copyTree("site", "mirror"), await solution.copyTree("site/css", "styles"));
show(disk());
// <<<HIDDEN
