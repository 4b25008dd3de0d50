import"../chunks/chunk-QOVB63VZ.js";document.getElementById("resume").querySelector("button").click();
