import"../chunks/chunk-JL7YDH6Z.js";import"../chunks/chunk-QOVB63VZ.js";
