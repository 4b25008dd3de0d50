import"../chunks/chunk-AGPSFYQS.js";import"../chunks/chunk-KKA6XR6C.js";
