import{m as r}from"../chunks/chunk-KLWB5R7L.js";import"../chunks/chunk-5NWR3U7B.js";r();
