// Fails if a wasm32 build of setdress-bench gives results other than those pinned.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const start = instance.exports.pinned_mismatches();
const memory = new Uint8Array(instance.exports.memory.buffer, start);
const mismatches = memory.subarray(0, memory.indexOf(0));
process.stderr.write(mismatches);
process.exitCode = mismatches.length === 0 ? 0 : 1;
