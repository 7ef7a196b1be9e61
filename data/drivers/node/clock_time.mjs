// >>>HOLE id="clock_time" family="plain" source="clock_time" instruction="Export `async function clockTime(seconds)`. Return the seconds as whole minutes, a colon and two digits of seconds, so that 65 gives 1:05."
export async function clockTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
// <<<HOLE
// >>>HIDDEN
for (const seconds of [0, 59, 60, 754, 3600]) show(await solution.clockTime(seconds));
// <<<HIDDEN
