// >>>HOLE id="delete_if_present" family="fs" source="delete_if_present" instruction="Export `async function deleteIfPresent(path)`. Delete the file. Return true if it was there, and false if it was not."
import { existsSync } from "node:fs";
import { unlink } from "node:fs/promises";

export async function deleteIfPresent(path) {
  if (!existsSync(path)) return false;
  await unlink(path);
  return true;
}
// <<<HOLE
// >>>HIDDEN
seed({ "app.pid": "12", "app.log": "x" });
show(await solution.deleteIfPresent("app.pid"), await solution.deleteIfPresent("app.pid"), disk());
// <<<HIDDEN
