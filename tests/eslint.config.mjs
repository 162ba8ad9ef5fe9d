import js from "@eslint/js";
import jsdoc from "eslint-plugin-jsdoc";
import globals from "globals";

const readonly = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));
const foundry = readonly(
  "Actor ActiveEffect canvas Combat ChatMessage CONFIG CONST foundry game Hooks Item PIXI Roll RollTable TokenDocument ui",
);

export default [
  { ignores: ["**/node_modules/", "**/generated/", ".venv/"] },
  js.configs.recommended,
  {
    linterOptions: { noInlineConfig: true },
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "always", { null: "ignore" }], "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["bridge/**", "exporters/**"],
    plugins: { jsdoc },
    rules: {
      "jsdoc/check-param-names": ["error", { checkDestructured: false }],
      "no-warning-comments": [
        "error",
        { terms: ["@ts-ignore", "@ts-nocheck", "@ts-expect-error", "{any}", "{*}"], location: "anywhere" },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]",
          message: "Users' text stays text: build elements with h().",
        },
      ],
    },
  },
  { files: ["**/foundry/**"], languageOptions: { globals: foundry } },
  { files: ["**/roll20/extension/**"], languageOptions: { globals: globals.webextensions } },
  {
    // Plain scripts that share one scope. tsc checks their names across files.
    files: ["**/roll20/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["tests/types/**", "tests/javascript/**"], languageOptions: { globals: globals.node } },
];
