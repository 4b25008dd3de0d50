import"../chunks/chunk-KKA6XR6C.js";document.getElementById("resume").querySelector("button").click();
