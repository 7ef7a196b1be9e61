// >>>HOLE id="save_json" family="fs" source="save_json" instruction="Export `async function saveJson(path, value)`. Write value to the file as JSON, indented by two spaces and with no final newline. Return true."
import { writeFile } from "node:fs/promises";

export async function saveJson(path, value) {
  await writeFile(path, JSON.stringify(value, null, 2));
  return true;
}
// <<<HOLE
// >>>HIDDEN
show(await solution.saveJson("u.json", { name: "Ada", langs: ["en"] }), await solution.saveJson("n.json", [1]));
show(disk());
// <<<HIDDEN
