// Runs the Khronos validator on each GLB named on the command line, and exits 1 on any error.
// The `gltf-validator` package is looked for above this file and on NODE_PATH.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const validator = createRequire(import.meta.url)("gltf-validator");
const ERROR = 0;
const SHOWN = 20;

const paths = process.argv.slice(2);
if (paths.length === 0) {
  console.error("usage: node validate_gltf.mjs FILE.glb...");
  process.exit(2);
}

for (const path of paths) {
  try {
    // No cap on issues, since a cap would let many warnings hide an error.
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
    console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter(({ severity }) => severity === ERROR).slice(0, SHOWN)) {
      console.error(`  ${issue.pointer ?? issue.offset}: ${issue.message}`);
    }
    if (issues.numErrors > 0) process.exitCode = 1;
  } catch (error) {
    console.error(`${path}: ${error}`);
    process.exitCode = 1;
  }
}
