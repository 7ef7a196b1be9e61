// >>>HOLE id="make_directory" family="fs" source="make_directory" instruction="Export `async function makeDirectory(path)`. Create the directory at path together with any missing parent directories. It is no error if it exists already. Return true."
import { mkdir } from "node:fs/promises";

export async function makeDirectory(path) {
  await mkdir(path, { recursive: true });
  return true;
}
// <<<HOLE
// >>>HIDDEN
seed({ "kept/note.txt": "stay" });
show(await solution.makeDirectory("a/b/c"), await solution.makeDirectory("kept"), await solution.makeDirectory("kept/x"));
show(disk());
// <<<HIDDEN
