import"./chunk-2MYEMF6Y.js";import"./chunk-5NWR3U7B.js";
