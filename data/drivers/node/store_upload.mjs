// >>>HOLE id="store_upload" family="crypto" source="store_upload" instruction="Export `async function storeUpload(folder, text)`. Generate a random UUID. Write text to a file in the existing folder, named with that UUID and the extension .txt. Return the UUID."
import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

export async function storeUpload(folder, text) {
  const id = randomUUID();
  await writeFile(join(folder, `${id}.txt`), text);
  return id;
}
// <<<HOLE
// >>>HIDDEN
seed({ "in/": "", "out/": "" });
for (const [folder, text] of [["in", "one"], ["in", "two"], ["out", "three"]]) {
  const id = await solution.storeUpload(folder, text);
  show(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(id), disk()[`${folder}/${id}.txt`]);
}
show(Object.keys(disk()).length);
// <<<HIDDEN
