import{m as r}from"./chunk-WOMW3QT3.js";r();
