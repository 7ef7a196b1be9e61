// >>>HOLE id="new_id" family="crypto" source="new_id" instruction="Export `async function newId()`. Return a new random UUID of version 4, in lower case."
import { randomUUID } from "node:crypto";

export async function newId() {
  return randomUUID();
}
// <<<HOLE
// >>>HIDDEN
const ids = [];
for (let call = 0; call < 20; call++) ids.push(await solution.newId());
show(ids.every((id) => /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/.test(id)), new Set(ids).size);
// <<<HIDDEN
