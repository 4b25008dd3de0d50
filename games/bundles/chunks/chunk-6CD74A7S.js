import{m as r}from"./chunk-KLWB5R7L.js";r();
