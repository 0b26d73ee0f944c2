// Prints the pinned cases' hashes as a wasm32 build of setdress-bench works them out.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const start = instance.exports.pinned_hashes();
const memory = new Uint8Array(instance.exports.memory.buffer, start);
process.stdout.write(memory.subarray(0, memory.indexOf(0)));
