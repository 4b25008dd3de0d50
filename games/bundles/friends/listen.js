import"../chunks/chunk-YLGKHT7U.js";import"../chunks/chunk-WA4OKFN6.js";
