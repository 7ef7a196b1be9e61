// >>>HOLE id="utf8_length" family="util" source="utf8_length" instruction="Export `async function utf8Length(text)`. Return the number of bytes that text takes in UTF-8."
export async function utf8Length(text) {
  return Buffer.byteLength(text);
}
// <<<HOLE
// >>>HIDDEN
for (const text of ["abc", "añb", "🙂", ""]) show(await solution.utf8Length(text));
// <<<HIDDEN
