// >>>HOLE id="seal_text" family="crypto" source="seal_text" instruction="Export `async function seal(text, key, iv)`. Encrypt text with AES-128-CBC, where key and iv are Buffers. Return the ciphertext in lower-case hex."
import { createCipheriv } from "node:crypto";

export async function seal(text, key, iv) {
  const cipher = createCipheriv("aes-128-cbc", key, iv);
  return cipher.update(text, "utf8", "hex") + cipher.final("hex");
}
// <<<HOLE
// >>>HIDDEN
show(await solution.seal("dawn", Buffer.alloc(16, 1), Buffer.alloc(16, 2)));
show(await solution.seal("a message longer than one block", Buffer.alloc(16, 3), Buffer.alloc(16, 4)));
// <<<HIDDEN
