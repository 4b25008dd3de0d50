import{m as r}from"../chunks/chunk-WOMW3QT3.js";import"../chunks/chunk-WA4OKFN6.js";r();
