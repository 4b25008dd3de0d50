import"../chunks/chunk-6BOPENRK.js";import"../chunks/chunk-F7OBYCZ6.js";import"../chunks/chunk-PDIUCFOU.js";import"../chunks/chunk-QOVB63VZ.js";
