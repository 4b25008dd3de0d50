import{m as r}from"./chunk-PDIUCFOU.js";r();
