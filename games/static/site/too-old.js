// Tells a browser older than iOS 15 or Chrome 90 that it cannot play. This file is ES3, so that any browser runs it.
(function () {
  var root = document.documentElement;
  // hasIndices came with exactly those two versions. A browser's name proves nothing inside an app.
  if (!("hasIndices" in RegExp.prototype && window.CSS && CSS.supports("aspect-ratio", "1"))) {
    root.className += " too-old";
    document.getElementById("too-old").removeAttribute("hidden");
    return;
  }
  if (CSS.supports("height", "1dvh")) return;

  // A phone's vh counts the part of the window that lies under the browser's bars.
  function measure() {
    root.style.setProperty("--dvh", root.clientHeight / 100 + "px");
  }
  addEventListener("resize", measure);
  measure();
})();
