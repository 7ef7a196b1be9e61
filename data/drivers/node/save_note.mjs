// >>>HOLE id="save_note" family="fs" source="save_note" instruction="Export `async function saveNote(path, text)`. Write text to the file at path, replacing any old contents. Return true."
import { writeFile } from "node:fs/promises";

export async function saveNote(path, text) {
  await writeFile(path, text);
  return true;
}
// <<<HOLE
// >>>HIDDEN
seed({ "old.txt": "a long earlier note" });
show(await solution.saveNote("old.txt", "short"), await solution.saveNote("new.txt", "née\n"));
show(disk());
// <<<HIDDEN
