// >>>HOLE id="integrity_tag" family="crypto" source="integrity_tag" instruction="Export `async function integrity(text)`. Hash text with SHA-384. Return sha384- followed by the digest in base64."
import { createHash } from "node:crypto";

export async function integrity(text) {
  return `sha384-${createHash("sha384").update(text).digest("base64")}`;
}
// <<<HOLE
// >>>HIDDEN
show(await solution.integrity("alert(1);"));
show(await solution.integrity("body { margin: 0 }"));
// <<<HIDDEN
