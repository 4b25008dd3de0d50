// Holds the site's styles and scripts to its oldest browsers. See docs/browsers.md.
import css from "@eslint/css";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

const BROWSERS = ["ios_saf 15.0", "chrome 90"];
const SCRIPTS = ["*/static/**/*.js"];

// Everything that all browsers had by 2020 is allowed, and of what came later only this.
const LATER_CSS = {
  // Both of BROWSERS have these.
  allowSelectors: ["is", "where", "not"],
  allowProperties: [
    "aspect-ratio",
    "inset",
    "inset-block",
    "inset-inline",
    "clip-path",
    "outline",
    "margin-block",
    "margin-inline",
    "padding-block",
    "padding-inline",
    "border-block",
    "border-inline",
    "scroll-margin-top",
    "scroll-margin-bottom",
    "scroll-margin-block",
    "scroll-padding-block",
  ],
};
// A browser that ignores these loses only polish.
const POLISH = {
  allowSelectors: ["focus-visible", "backdrop", "marker"],
  allowProperties: [
    "accent-color",
    "appearance",
    "color-scheme",
    "forced-color-adjust",
    "overscroll-behavior",
    "scrollbar-width",
    "text-size-adjust",
    "text-wrap",
    "user-select",
  ],
};

// The plugins cannot tell what an object is, so these go by name.
const NEWER_MEMBERS = {
  inert: "Use setInert from common/dom.js.",
  requestSubmit: "Click the form's button.",
  checkVisibility: "Use getClientRects().",
  randomUUID: "Use common/random.js.",
  showPopover: "Use a dialog.",
};

export default [
  {
    files: ["*/static/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: 2020,
          allowSelectors: [...LATER_CSS.allowSelectors, ...POLISH.allowSelectors],
          allowProperties: [...LATER_CSS.allowProperties, ...POLISH.allowProperties],
          allowMediaConditions: ["forced-colors"],
          // Without `anywhere`, text inherits the body's `break-word`. Grids have always had `start` and `end`.
          allowPropertyValues: {
            "overflow-wrap": ["anywhere"],
            "align-self": ["start", "end"],
            "align-content": ["start", "end"],
            height: ["fit-content"],
            width: ["fit-content"],
          },
        },
      ],
      // The rule above does not look inside custom properties.
      "no-restricted-syntax": [
        "error",
        {
          selector: String.raw`Declaration[property=/^--/]:not(Atrule[name="supports"] *) > Raw[value=/\d(cq[a-z]+|[dsl]v[a-z]+|r?lh)\b|(color-mix|light-dark|oklch|round)\(/]`,
          message: "Too new for the baseline. For lengths there are --dvh, --svh, --cqw and --cqh.",
        },
        {
          selector:
            "Block:has(Declaration[property='display'] Identifier[name=/flex$/]) > Declaration[property=/^(align-items|justify-content)$/] Identifier[name=/^(start|end)$/]",
          message: "In a flex box, write flex-start or flex-end.",
        },
      ],
    },
  },
  {
    files: SCRIPTS,
    plugins: { compat, "es-x": es },
    languageOptions: { ecmaVersion: 2022 },
    settings: {
      browsers: BROWSERS,
      // Used only where they exist.
      polyfills: ["BroadcastChannel", "document.wasDiscarded", "navigator.wakeLock"],
      "es-x": { aggressive: true },
    },
    rules: {
      "compat/compat": "error",
      ...es.configs["flat/restrict-to-es2021"].rules,
      ...es.configs["flat/restrict-to-es2020-intl-api"].rules,
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Both of BROWSERS have these.
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-static-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      // These take a field named `at` for the method. eslint.config.js refuses the call.
      "es-x/no-array-prototype-at": "off",
      "es-x/no-string-prototype-at": "off",
      "no-restricted-properties": [
        "error",
        ...Object.entries(NEWER_MEMBERS).map(([property, message]) => ({ property, message })),
      ],
    },
  },
  {
    files: ["games/static/site/too-old.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script" },
    rules: { "no-var": "off" },
  },
];
