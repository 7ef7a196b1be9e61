// >>>HOLE id="claim_lock" family="fs" source="claim_lock" instruction="Export `async function claimLock(path, owner)`. Create the file with owner as its contents, only if it does not exist yet, and return true. If it exists, leave it alone and return false."
import { writeFile } from "node:fs/promises";

export async function claimLock(path, owner) {
  return writeFile(path, owner, { flag: "wx" }).then(() => true, () => false);
}
// <<<HOLE
// >>>HIDDEN
show(await solution.claimLock("db.lock", "ann"), await solution.claimLock("db.lock", "bob"));
show(await solution.claimLock("queue.lock", "bob"), disk());
// <<<HIDDEN
