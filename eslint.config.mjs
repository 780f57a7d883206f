import js from "@eslint/js";
import globals from "globals";

const SITE = "generalizzare/site";

export default [
  { ignores: ["_build/", "dist/", ".*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // Classic scripts, since a page opened from disk cannot load a module.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    files: [`${SITE}/static/gz/{landing,query,search}.js`],
    languageOptions: {
      globals: { Query: "readonly", Search: "readonly", Stemmer: "readonly", stopwords: "readonly" },
    },
  },
  {
    files: [`${SITE}/static/gz/worker.js`],
    languageOptions: { sourceType: "module", globals: globals.worker },
  },
  { files: ["generalizzare/workspace/*.js", "lib/display/*.js"], languageOptions: { sourceType: "module" } },
  { files: [`${SITE}/finishing/typeset.js`], languageOptions: { globals: { MathJax: "readonly" } } },
];
