import"../chunks/chunk-5NWR3U7B.js";document.getElementById("resume").querySelector("button").click();
