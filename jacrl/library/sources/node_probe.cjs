// Reads [module, owner, member] triples as JSON, and prints the location of each in the installed Node:
// "static" (on the module or the class), "instance" (on the class's prototype) or null.
const fs = require("node:fs");

function locateMember([name, owner, member], FileHandle) {
  let target;
  try {
    target = require(`node:${name}`);
    if (owner) target = owner === "FileHandle" ? FileHandle : target[owner];
    // Node wraps each runtime-deprecated API in a function named "deprecated".
    const hasActiveMember = (object) => member in object && Object.getOwnPropertyDescriptor(object, member)?.value?.name !== "deprecated";
    if (member === "constructor") return typeof target === "function" && target.name !== "deprecated" ? "static" : null;
    if (owner && target.prototype && hasActiveMember(target.prototype)) return "instance";
    return hasActiveMember(target) && !(owner && member in Function) ? "static" : null;
  } catch {
    return null;
  }
}

// No module exports FileHandle, so take the constructor of an open file.
fs.promises.open(process.execPath).then(async (handle) => {
  await handle.close();
  const triples = JSON.parse(fs.readFileSync(0, "utf8"));
  console.log(JSON.stringify(triples.map((triple) => locateMember(triple, handle.constructor))));
});
