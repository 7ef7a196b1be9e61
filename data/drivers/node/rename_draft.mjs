// >>>HOLE id="rename_draft" family="fs" source="rename_draft" instruction="Export `async function publish(draft, final)`. Rename the file draft to final, and return final."
import { rename } from "node:fs/promises";

export async function publish(draft, final) {
  await rename(draft, final);
  return final;
}
// <<<HOLE
// >>>HIDDEN
seed({ "post.draft": "hi", "w/2.tmp": "new", "w/2.md": "old" });
show(await solution.publish("post.draft", "post.md"), await solution.publish("w/2.tmp", "w/2.md"), disk());
// <<<HIDDEN
