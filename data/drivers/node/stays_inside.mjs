// >>>HOLE id="stays_inside" family="path" source="stays_inside" instruction="Export `async function staysInside(base, path)`. Resolve path against the absolute directory base. Return true if the result is base or lies inside it, and false otherwise."
import { relative, resolve, sep } from "node:path";

export async function staysInside(base, path) {
  return relative(base, resolve(base, path)).split(sep)[0] !== "..";
}
// <<<HOLE
// >>>HIDDEN
for (const path of ["a/b", "../www2/x", "a/../../y", "/etc/hosts", "..dots", ".", "/srv/www/z"]) {
  show(await solution.staysInside("/srv/www", path));
}
// <<<HIDDEN
