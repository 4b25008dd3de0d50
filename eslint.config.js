import js from "@eslint/js";
import globals from "globals";

// Django's JavaScript catalogue defines these.
const translation = { gettext: "readonly", ngettext: "readonly", pgettext: "readonly", interpolate: "readonly" };

export default [
  { ignores: [".venv/", "build/", "data/", "dist/"] },
  js.configs.recommended,
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
  {
    languageOptions: { globals: { ...globals.browser, ...translation } },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "Build elements instead, so that what players type stays text.",
        },
        {
          selector: "TemplateLiteral CallExpression[callee.name=/gettext$/]",
          message: "xgettext misses calls inside template literals.",
        },
      ],
    },
  },
];
