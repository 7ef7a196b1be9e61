// >>>HOLE id="load_setting" family="fs" source="load_setting" instruction="Export `async function loadSetting(path, key)`. Read the JSON file. Return the value under key, or null if there is no such key."
import { readFile } from "node:fs/promises";

export async function loadSetting(path, key) {
  return JSON.parse(await readFile(path, "utf8"))[key] ?? null;
}
// <<<HOLE
// >>>HIDDEN
seed({ "a.json": '{"port": 8080, "retries": 0}', "b.json": '{"tags": ["x"]}' });
for (const [path, key] of [["a.json", "port"], ["a.json", "retries"], ["a.json", "tags"], ["b.json", "tags"]]) {
  show(await solution.loadSetting(path, key));
}
// <<<HIDDEN
