// Carries out what the visitor asked for before signing up.
document.getElementById("resume").querySelector("button").click();
