// The worker thread that imports the model's module, and calls its functions for the judge.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { callbackify, inspect } from "node:util";
import { deserialize, serialize } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";

let moduleExports, reply;

// Under Landlock ABI 1, a rename between directories fails with EXDEV. Copy instead, as `mv` does.
const { renameSync, cpSync, rmSync } = fs;
function move(source, target) {
  try {
    renameSync(source, target);
  } catch (error) {
    if (error.code !== "EXDEV") throw error;
    cpSync(source, target, { recursive: true, verbatimSymlinks: true });
    rmSync(source, { recursive: true });
  }
}
if (workerData.emulateRename) {
  fs.renameSync = move;
  fs.promises.rename = async (source, target) => move(source, target);
  fs.rename = callbackify(fs.promises.rename);
  syncBuiltinESMExports();
}

async function answer({ name, values }) {
  if (name === null) {
    moduleExports = await import(workerData.path);
    return {};
  }
  const callee = [moduleExports[name], moduleExports.default?.[name], moduleExports.default].find((value) => typeof value === "function");
  if (!callee) return { fatal: `the module exports no function named ${name}` };
  const value = await callee(...values);
  return value === undefined ? { fatal: `${name} returned undefined` } : { value };
}

parentPort.on("message", async (bytes) => {
  const request = deserialize(bytes);
  const subject = request.name ?? "the module";
  reply = serialize({ fatal: `${subject} waits for a promise that never settles` });
  parentPort.unref();
  const outcome = await answer(request).catch((error) => {
    const { name, message, code, stack = `${subject} threw ${inspect(error)}` } = Object(error);
    return { thrown: { name, message, code, stack } };
  });
  try {
    reply = serialize(outcome);
  } catch (error) {
    reply = serialize({ fatal: `${subject} returned something that is not data: ${error.message}` });
  }
});

// Reply only when the event loop is empty, so that an unawaited write cannot race with the judge's file reads.
process.on("beforeExit", () => {
  parentPort.ref();
  parentPort.postMessage(reply);
});
