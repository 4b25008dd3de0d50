import"./chunk-EXVR7K6O.js";import"./chunk-KKA6XR6C.js";
