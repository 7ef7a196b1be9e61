// >>>HOLE id="file_url_path" family="path" source="file_url_path" instruction="Export `async function pathOfUrl(url)`. Convert the file URL, a string, to a path with its percent escapes decoded. Return the path."
import { fileURLToPath } from "node:url";

export async function pathOfUrl(url) {
  return fileURLToPath(url);
}
// <<<HOLE
// >>>HIDDEN
show(await solution.pathOfUrl("file:///home/me/a%20b.txt"), await solution.pathOfUrl("file:///caf%C3%A9/x"));
// <<<HIDDEN
