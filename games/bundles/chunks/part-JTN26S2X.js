import{a}from"./chunk-DCI762VI.js";import"./chunk-QOVB63VZ.js";export{a as Part};
