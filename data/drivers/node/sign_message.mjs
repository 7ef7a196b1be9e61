// >>>HOLE id="sign_message" family="crypto" source="sign_message" instruction="Export `async function signMessage(secret, message)`. Return the HMAC-SHA256 of message under secret, in lower-case hex."
import { createHmac } from "node:crypto";

export async function signMessage(secret, message) {
  return createHmac("sha256", secret).update(message).digest("hex");
}
// <<<HOLE
// >>>HIDDEN
show(await solution.signMessage("k1", "pay 10"), await solution.signMessage("pay 10", "k1"));
// <<<HIDDEN
