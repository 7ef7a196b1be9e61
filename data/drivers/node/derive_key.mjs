// >>>HOLE id="derive_key" family="crypto" source="derive_key" instruction="Export `async function deriveKey(password, salt)`. Derive a 16-byte key from the password with PBKDF2, using 1000 iterations of SHA-256. Return it in lower-case hex."
import { pbkdf2Sync } from "node:crypto";

export async function deriveKey(password, salt) {
  return pbkdf2Sync(password, salt, 1000, 16, "sha256").toString("hex");
}
// <<<HOLE
// >>>HIDDEN
show(await solution.deriveKey("hunter2", "pepper"), await solution.deriveKey("hunter2", "cumin"));
// <<<HIDDEN
