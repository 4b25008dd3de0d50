import"../chunks/chunk-2MYEMF6Y.js";import"../chunks/chunk-5NWR3U7B.js";
