import"../chunks/chunk-NG7JQNEU.js";import"../chunks/chunk-KKA6XR6C.js";
