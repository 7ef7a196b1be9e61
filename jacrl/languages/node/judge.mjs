// Runs a task's checks in the main thread, and the model's module in a worker thread that shares no object with it.
// Any thread can write to stdout, so the judge's lines start with a secret that the module cannot read.
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { inspect } from "node:util";
import v8 from "node:v8";
import vm from "node:vm";
import { Worker } from "node:worker_threads";

const { secret, checks, heapMib, emulateRename } = JSON.parse(fs.readFileSync("job.json", "utf8"));
fs.unlinkSync("job.json");

const writeStdout = process.stdout.write.bind(process.stdout);
const emitEvent = (event, text = "") =>
  new Promise((resolve) => writeStdout(`\n${secret} ${event} ${JSON.stringify(text)}\n`, resolve));

function exitWithError(reason) {
  process.stderr.write(`${reason}\n`, () => process.exit(1));
}

function getSyntaxError(compile) {
  try {
    compile();
  } catch (error) {
    return error;
  }
}

// Use Node's rule for a file of unknown type: source that parses as CommonJS is CommonJS.
const source = fs.readFileSync("solution.mjs", "utf8");
const isModule = getSyntaxError(() => vm.compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"]));
const syntaxError = isModule && getSyntaxError(() => new vm.SourceTextModule(source));
if (syntaxError) {
  fs.writeSync(2, `${syntaxError}\n`);
  await emitEvent("rejected");
  process.exit(1);
}
if (!isModule) fs.renameSync("solution.mjs", "solution.cjs");
await emitEvent("compiled");

const workingDirectory = path.resolve("disk");
fs.mkdirSync(workingDirectory);
process.chdir(workingDirectory);

const guest = new Worker(new URL("guest.mjs", import.meta.url), {
  workerData: { path: isModule ? "./solution.mjs" : "./solution.cjs", emulateRename },
  stdout: true,
  resourceLimits: { maxOldGenerationSizeMb: heapMib },
});
guest.stdout.resume();
guest.on("error", (error) => exitWithError(error?.stack ?? `the module threw ${inspect(error)}`));
guest.on("exit", (code) => exitWithError(`the module exited with status ${code} before the judge had finished`));

// The guest handles one request at a time, and replies only when the module has no pending asynchronous work.
let lastRequest = Promise.resolve();
function sendRequest(name, ...values) {
  const message = v8.serialize({ name, values });
  const response = lastRequest.then(
    () =>
      new Promise((resolve, reject) => {
        guest.once("message", (bytes) => {
          const { value, thrown, fatal } = v8.deserialize(bytes);
          if (fatal) exitWithError(fatal);
          else if (thrown) reject(Object.assign(new Error(), thrown));
          else resolve(value);
        });
        guest.postMessage(message);
      }),
  );
  lastRequest = response.catch(() => {});
  return response;
}

function listEntries(directory) {
  return fs.readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(directory, entry.name);
    if (entry.isDirectory()) return [[`${name}/`, ""], ...listEntries(name)];
    return [[name, entry.isSymbolicLink() ? `-> ${fs.readlinkSync(name)}` : fs.readFileSync(name, "utf8")]];
  });
}

const INSPECT_OPTIONS = { sorted: true, depth: null, compact: true, breakLength: Infinity, maxArrayLength: null, maxStringLength: null };
let capturedStdout = "";
process.stdout.write = (text) => Boolean((capturedStdout += text));

Object.assign(globalThis, {
  solution: new Proxy({}, { get: (_, name) => sendRequest.bind(null, name) }),
  show: (...values) => console.log("%s", values.map((value) => inspect(value, INSPECT_OPTIONS)).join(" ")),
  disk: () => Object.fromEntries(listEntries(".")),
  seed(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(name.endsWith("/") ? name : path.dirname(name), { recursive: true });
      if (!name.endsWith("/")) fs.writeFileSync(name, content);
    }
  },
});

try {
  await Promise.all([once(guest, "online"), fs.promises.access(".")]); // after this, Node has started all its threads
  await emitEvent("started");
  await sendRequest(null);
  // A usage example at the end of the module may have left files.
  for (const name of fs.readdirSync(".")) fs.rmSync(name, { recursive: true });
  await import(`data:text/javascript;base64,${Buffer.from(checks).toString("base64")}`);
  await lastRequest;
  guest.removeAllListeners("exit");
  await guest.terminate();
  await emitEvent("printed", capturedStdout);
  process.exit(0);
} catch (error) {
  // A stack frame of the checks contains their hidden source as a data URL.
  exitWithError(String(error?.stack ?? error).replace(/data:text\/javascript;base64,[\w+/=]*/g, "checks"));
}
