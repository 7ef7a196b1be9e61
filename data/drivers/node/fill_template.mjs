// >>>HOLE id="fill_template" family="util" source="fill_template" instruction="Export `async function fillTemplate(template, values)`. Fill the printf-style placeholders %s, %d and %j of template with the items of the array values. Return the string."
import { format } from "node:util";

export async function fillTemplate(template, values) {
  return format(template, ...values);
}
// <<<HOLE
// >>>HIDDEN
show(await solution.fillTemplate("%s has %d", ["Mia", 3]), await solution.fillTemplate("got %j!", [{ a: [1] }]));
// <<<HIDDEN
