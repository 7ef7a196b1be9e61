// >>>HOLE id="same_content" family="util" source="same_content" instruction="Export `async function sameContent(a, b)`. Return true if the two values are deeply and strictly equal, whatever the order of their keys, and false otherwise."
import { isDeepStrictEqual } from "node:util";

export async function sameContent(a, b) {
  return isDeepStrictEqual(a, b);
}
// <<<HOLE
// >>>HIDDEN
show(await solution.sameContent({ a: 1, b: [2] }, { b: [2], a: 1 }), await solution.sameContent({ a: 1 }, { a: "1" }));
show(await solution.sameContent([1, 2], [2, 1]), await solution.sameContent([{ x: null }], [{ x: null }]));
// <<<HIDDEN
