import{a}from"./chunk-2RLL6QGD.js";import"./chunk-KKA6XR6C.js";export{a as Part};
