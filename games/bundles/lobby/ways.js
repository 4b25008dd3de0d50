import"../chunks/chunk-FJ5HLIB3.js";import"../chunks/chunk-6CD74A7S.js";import"../chunks/chunk-KLWB5R7L.js";import"../chunks/chunk-5NWR3U7B.js";
