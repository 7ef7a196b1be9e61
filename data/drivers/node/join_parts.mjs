// >>>HOLE id="join_parts" family="path" source="join_parts" instruction="Export `async function joinParts(parts)`. Join the array of path segments into one normalized path, and return it."
import { join } from "node:path";

export async function joinParts(parts) {
  return join(...parts);
}
// <<<HOLE
// >>>HIDDEN
for (const parts of [["a", "b", "c.txt"], ["/usr/", "/lib", "..", "bin"], [".", "x"]]) show(await solution.joinParts(parts));
// <<<HIDDEN
