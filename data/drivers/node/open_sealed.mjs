// >>>HOLE id="open_sealed" family="crypto" source="open_sealed" instruction="Export `async function unseal(sealed, key, iv, tag)`. Decrypt sealed with AES-256-GCM, where all four arguments are Buffers. Return the UTF-8 text, or null if the authentication tag does not match."
import { createDecipheriv } from "node:crypto";

export async function unseal(sealed, key, iv, tag) {
  const decipher = createDecipheriv("aes-256-gcm", key, iv).setAuthTag(tag);
  try {
    return Buffer.concat([decipher.update(sealed), decipher.final()]).toString();
  } catch {
    return null;
  }
}
// <<<HOLE
// >>>HIDDEN
import { createCipheriv } from "node:crypto";

for (const [text, fill] of [["café at nine", 7], ["no", 8]]) {
  const [key, iv] = [Buffer.alloc(32, fill), Buffer.alloc(12, 9)];
  const cipher = createCipheriv("aes-256-gcm", key, iv);
  const sealed = Buffer.concat([cipher.update(text), cipher.final()]);
  show(await solution.unseal(sealed, key, iv, cipher.getAuthTag()), await solution.unseal(sealed, key, iv, Buffer.alloc(16)));
}
// <<<HIDDEN
