import"../chunks/chunk-BALJ4JAU.js";import"../chunks/chunk-5NWR3U7B.js";
