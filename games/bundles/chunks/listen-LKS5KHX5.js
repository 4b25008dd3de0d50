import"./chunk-YLGKHT7U.js";import"./chunk-WA4OKFN6.js";
