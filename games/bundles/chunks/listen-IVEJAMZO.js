import"./chunk-FIWVUJVI.js";import"./chunk-WA4OKFN6.js";
