// >>>HOLE id="random_hex" family="crypto" source="random_hex" instruction="Export `async function randomHex(size)`. Generate size secure random bytes, and return them as a lower-case hex string."
import { randomBytes } from "node:crypto";

export async function randomHex(size) {
  return randomBytes(size).toString("hex");
}
// <<<HOLE
// >>>HIDDEN
const tokens = [await solution.randomHex(16), await solution.randomHex(16), await solution.randomHex(3)];
show(tokens.map((token) => token.length), tokens.every((token) => /^[0-9a-f]+$/.test(token)), new Set(tokens).size);
// <<<HIDDEN
