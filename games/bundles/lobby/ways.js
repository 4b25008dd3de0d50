import"../chunks/chunk-GJ4P4T2V.js";import"../chunks/chunk-KPNDPV6S.js";import"../chunks/chunk-RG6OUQRJ.js";import"../chunks/chunk-KKA6XR6C.js";
