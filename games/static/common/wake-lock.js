// Keeps the screen on while a page waits for something that its viewer must not miss.

let wanted = false;
/** The promise of a lock, or of nothing if the browser refused. */
let request = null;
let lost = false;

function update() {
  request?.then((lock) => lock?.release());
  request = null;
  lost = document.hidden;
  if (!wanted || document.hidden || !navigator.wakeLock) return;
  const lose = () => {
    if (request === asked) lost = true;
  };
  const asked = navigator.wakeLock.request("screen").then((lock) => {
    lock.addEventListener("release", lose);
    return lock;
  }, lose);
  request = asked;
}

/** Say it as often as you like: only a change asks the browser. */
export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  update();
}

// A hidden page loses its lock, and Safari may grant one only after a tap.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, () => lost && update());
