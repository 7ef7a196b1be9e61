// >>>HOLE id="move_into" family="fs" source="move_into" instruction="Export `async function moveInto(file, folder)`. Move the file into folder, keeping its name. Create folder first if it is missing. Return the file's new path."
import { mkdir, rename } from "node:fs/promises";
import { basename, join } from "node:path";

export async function moveInto(file, folder) {
  const target = join(folder, basename(file));
  await mkdir(folder, { recursive: true });
  await rename(file, target);
  return target;
}
// <<<HOLE
// >>>HIDDEN
seed({ "inbox/a.pdf": "A", "b.pdf": "B" });
show(await solution.moveInto("inbox/a.pdf", "done/2024"), await solution.moveInto("b.pdf", "inbox"));
show(disk());
// <<<HIDDEN
