import"../chunks/chunk-F7OBYCZ6.js";import"../chunks/chunk-PDIUCFOU.js";import"../chunks/chunk-QOVB63VZ.js";
