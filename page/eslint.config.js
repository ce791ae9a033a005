import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text stays text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["src/**", "page/src/**", "page/standalone/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["page/tests/**", "page/standalone/{assemble,engine,rate}.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
