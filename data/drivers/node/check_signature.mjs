// >>>HOLE id="check_signature" family="crypto" source="check_signature" instruction="Export `async function isAuthentic(message, signature, publicKey)`. Verify the Ed25519 signature, a Buffer, of the string message with the PEM public key. Return true or false."
import { verify } from "node:crypto";

export async function isAuthentic(message, signature, publicKey) {
  return verify(null, Buffer.from(message), publicKey, signature);
}
// <<<HOLE
// >>>HIDDEN
import { generateKeyPairSync, sign } from "node:crypto";

const [ours, theirs] = [generateKeyPairSync("ed25519"), generateKeyPairSync("ed25519")];
const signature = sign(null, Buffer.from("ship it"), ours.privateKey);
for (const [message, pair] of [["ship it", ours], ["sink it", ours], ["ship it", theirs]]) {
  show(await solution.isAuthentic(message, signature, pair.publicKey.export({ type: "spki", format: "pem" })));
}
// <<<HIDDEN
