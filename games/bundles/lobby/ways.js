import"../chunks/chunk-JH6TROOT.js";import"../chunks/chunk-KLWB5R7L.js";import"../chunks/chunk-5NWR3U7B.js";
