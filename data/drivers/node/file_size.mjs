// >>>HOLE id="file_size" family="fs" source="file_size" instruction="Export `async function fileSize(path)`. Return the size of the file in bytes."
import { stat } from "node:fs/promises";

export async function fileSize(path) {
  return (await stat(path)).size;
}
// <<<HOLE
// >>>HIDDEN
seed({ "a.txt": "héllo", "b.bin": Buffer.alloc(3000, 255), "c.txt": "" });
show(await solution.fileSize("a.txt"), await solution.fileSize("b.bin"), await solution.fileSize("c.txt"));
// <<<HIDDEN
