import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 960, height: 560 },
    launchOptions: { executablePath, args: [...software, ...offline] },
  },
  projects: [
    { name: "editor", testMatch: "*.spec.ts" },
    { name: "benchmark", testMatch: "benchmark.ts" },
    { name: "picture", testMatch: "picture.ts" },
  ],
});
