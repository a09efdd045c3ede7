// For all of the project's JavaScript: spec/tools/check runs ESLint at the top of the checkout.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/src/wasm.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-len": ["error", 120],
      "no-var": "error",
      "prefer-const": "error",
      semi: "error",
    },
  },
];
