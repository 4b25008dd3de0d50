import"../chunks/chunk-MMNV3SYW.js";import"../chunks/chunk-2LBNZIPK.js";import"../chunks/chunk-WOMW3QT3.js";import"../chunks/chunk-WA4OKFN6.js";
