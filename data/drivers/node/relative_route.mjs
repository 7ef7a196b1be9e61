// >>>HOLE id="relative_route" family="path" source="relative_route" instruction="Export `async function routeBetween(from, to)`. Return the relative path that leads from the directory from to the path to."
import { relative } from "node:path";

export async function routeBetween(from, to) {
  return relative(from, to);
}
// <<<HOLE
// >>>HIDDEN
show(await solution.routeBetween("/app/src/ui", "/app/lib/a.js"), await solution.routeBetween("/app", "/app/x/y"));
// <<<HIDDEN
