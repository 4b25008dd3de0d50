import"../chunks/chunk-XYFVAH7D.js";import"../chunks/chunk-QOVB63VZ.js";
