import"../chunks/chunk-FIWVUJVI.js";import"../chunks/chunk-WA4OKFN6.js";
