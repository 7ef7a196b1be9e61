// >>>HOLE id="md5_file" family="crypto" source="md5_file" instruction="Export `async function md5File(path)`. Return the MD5 checksum of the file's bytes in lower-case hex."
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";

export async function md5File(path) {
  return createHash("md5").update(await readFile(path)).digest("hex");
}
// <<<HOLE
// >>>HIDDEN
seed({ "a.txt": "plain", "b.bin": Buffer.from([0xff, 0xfe, 0x00, 0x80]) });
show(await solution.md5File("a.txt"), await solution.md5File("b.bin"));
// <<<HIDDEN
