// >>>HOLE id="back_up_file" family="fs" source="back_up_file" instruction="Export `async function backUp(path)`. Copy the file to the same path with .bak added, replacing an older copy. Return the path of the copy."
import { copyFile } from "node:fs/promises";

export async function backUp(path) {
  await copyFile(path, `${path}.bak`);
  return `${path}.bak`;
}
// <<<HOLE
// >>>HIDDEN
seed({ "ledger.csv": "1,2", "etc/app.ini": "new", "etc/app.ini.bak": "much older" });
show(await solution.backUp("ledger.csv"), await solution.backUp("etc/app.ini"));
show(disk());
// <<<HIDDEN
