// >>>HOLE id="link_current" family="fs" source="link_current" instruction="Export `async function linkTo(target, link)`. Create a symbolic link named link that points to target, and return link."
import { symlink } from "node:fs/promises";

export async function linkTo(target, link) {
  await symlink(target, link);
  return link;
}
// <<<HOLE
// >>>HIDDEN
seed({ "v2/app.js": "2" });
show(await solution.linkTo("v2", "current"), await solution.linkTo("v2/app.js", "main.js"), disk());
// <<<HIDDEN
