import{a}from"./chunk-DYZ7R42Q.js";import"./chunk-5NWR3U7B.js";export{a as Part};
