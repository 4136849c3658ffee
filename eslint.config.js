// ESLint checks the files that TypeScript checks: those that begin with `// @ts-check`.

import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const isTyped = (path) => path.endsWith(".js") && readFileSync(path, "utf8").startsWith("// @ts-check");

export default [
  { ignores: [".venv", "build", "dist"] },
  { ...js.configs.recommended, files: [isTyped], languageOptions: { globals: globals.browser } },
];
