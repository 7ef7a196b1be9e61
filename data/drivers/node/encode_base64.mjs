// >>>HOLE id="encode_base64" family="util" source="encode_base64" instruction="Export `async function toBase64(text)`. Return the UTF-8 bytes of text encoded as base64."
export async function toBase64(text) {
  return Buffer.from(text).toString("base64");
}
// <<<HOLE
// >>>HIDDEN
for (const text of ["user:pass", "€5", ""]) show(await solution.toBase64(text));
// <<<HIDDEN
