// >>>HOLE id="read_text" family="fs" source="read_text" instruction="Export `async function readText(path)`. Read the UTF-8 file at path, and return its contents as a string."
import { readFile } from "node:fs/promises";

export async function readText(path) {
  return readFile(path, "utf8");
}
// <<<HOLE
// >>>HIDDEN
seed({ "menu.txt": "crème brûlée\n", "sub/blank.txt": "" });
show(await solution.readText("menu.txt"), await solution.readText("sub/blank.txt"));
// <<<HIDDEN
