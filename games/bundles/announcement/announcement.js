import"../chunks/chunk-V7HFIA54.js";import"../chunks/chunk-5NWR3U7B.js";
