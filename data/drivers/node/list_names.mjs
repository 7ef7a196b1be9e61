// >>>HOLE id="list_names" family="fs" source="list_names" instruction="Export `async function listNames(folder)`. List the entries of the directory. Return their names in sorted order."
import { readdir } from "node:fs/promises";

export async function listNames(folder) {
  return (await readdir(folder)).sort();
}
// <<<HOLE
// >>>HIDDEN
seed({ "box/pear": "", "box/apple": "", "box/inner/fig": "", "void/": "" });
show(await solution.listNames("box"), await solution.listNames("void"));
// <<<HIDDEN
