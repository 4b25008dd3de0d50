import"../chunks/chunk-EXVR7K6O.js";import"../chunks/chunk-KKA6XR6C.js";
