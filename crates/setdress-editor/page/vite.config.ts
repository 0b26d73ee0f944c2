import { defineConfig } from "vite";

// The server embeds three files, by these names.
export default defineConfig({
  base: "./",
  build: {
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { output: { entryFileNames: "editor.js", assetFileNames: "editor[extname]" } },
  },
});
