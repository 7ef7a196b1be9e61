// >>>HOLE id="random_between" family="crypto" source="random_between" instruction="Export `async function randomBetween(low, high)`. Return a secure random integer from low to high, both included."
import { randomInt } from "node:crypto";

export async function randomBetween(low, high) {
  return randomInt(low, high + 1);
}
// <<<HOLE
// >>>HIDDEN
for (const [low, high] of [[4, 6], [-1, 0]]) {
  const seen = new Set();
  for (let call = 0; call < 80; call++) seen.add((await solution.randomBetween(low, high)) + 0);
  show([...seen].sort());
}
// <<<HIDDEN
