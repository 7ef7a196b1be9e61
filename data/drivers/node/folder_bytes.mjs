// >>>HOLE id="folder_bytes" family="fs" source="folder_bytes" instruction="Export `async function folderBytes(folder)`. Return the total size in bytes of the files in folder and in all its subfolders. Directories themselves count nothing."
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";

export async function folderBytes(folder) {
  let total = 0;
  for (const name of await readdir(folder, { recursive: true })) {
    const facts = await stat(join(folder, name));
    if (facts.isFile()) total += facts.size;
  }
  return total;
}
// <<<HOLE
// >>>HIDDEN
seed({ "m/a": "12345", "m/x/b": "é", "m/x/y/c": "1234567890", "m/none/": "" });
show(await solution.folderBytes("m"), await solution.folderBytes("m/x"), await solution.folderBytes("m/none"));
// <<<HIDDEN
