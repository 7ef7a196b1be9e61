// >>>HOLE id="sha256_text" family="crypto" source="sha256_text" instruction="Export `async function sha256(text)`. Return the SHA-256 hash of text in lower-case hex."
import { createHash } from "node:crypto";

export async function sha256(text) {
  return createHash("sha256").update(text).digest("hex");
}
// <<<HOLE
// >>>HIDDEN
for (const text of ["", "jac", "naïve"]) show(await solution.sha256(text));
// <<<HIDDEN
