import{B as r}from"../chunks/chunk-WA4OKFN6.js";r();
