// Finding out that the site can be reached, which a browser's own "online" does not prove.

const ASK_EVERY_MS = 800;
const ASK_FOR_MS = 4000;

/**
 * Asks until the site answers, then calls `action` once, with the time at which that question was sent. Returns a function
 * that stops it. Several questions may be out at once, so one that was lost in a gap does not hold up the next.
 */
export function whenReachable(action) {
  let stopped = false;
  const stop = () => {
    stopped = true;
    clearInterval(timer);
  };
  async function ask() {
    const askedAt = performance.now();
    const abort = new AbortController();
    setTimeout(() => abort.abort(), ASK_FOR_MS);
    // This address answers even while pages and sockets queue. A proxy whose site is down answers for it with a 5xx.
    const answered = await fetch("/livez", { cache: "no-store", signal: abort.signal }).then(({ status }) => status < 500, () => false);
    if (!answered || stopped) return;
    stop();
    action(askedAt);
  }
  const timer = setInterval(ask, ASK_EVERY_MS);
  ask();
  return stop;
}
