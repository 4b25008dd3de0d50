import{m as r}from"./chunk-RG6OUQRJ.js";r();
