// >>>HOLE id="file_extension" family="path" source="file_extension" instruction="Export `async function extensionOf(path)`. Return the file extension of path with its dot, or an empty string if there is none. A name such as .bashrc has none."
import { extname } from "node:path";

export async function extensionOf(path) {
  return extname(path);
}
// <<<HOLE
// >>>HIDDEN
for (const path of ["a/b.tar.gz", "v1.2/README", "home/.profile", "x.JS"]) show(await solution.extensionOf(path));
// <<<HIDDEN
