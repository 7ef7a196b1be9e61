// >>>HOLE id="parent_folder" family="path" source="parent_folder" instruction="Export `async function parentOf(path)`. Return the directory part of path, or a single dot if it has none."
import { dirname } from "node:path";

export async function parentOf(path) {
  return dirname(path);
}
// <<<HOLE
// >>>HIDDEN
for (const path of ["/var/log/syslog", "a/b", "lonely.txt", "/top"]) show(await solution.parentOf(path));
// <<<HIDDEN
