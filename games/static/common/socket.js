// A WebSocket that notices when its line goes silent without closing, and when the network is back.
import { whenReachable } from "./reachable.js";

// Heartbeats are sent on the half second, and a slow line adds its own delay.
const LATE_MS = 2000;
// Time for frames that are already on their way, or that wait behind a page that was busy.
const GRACE_MS = 400;
const GIVE_UP_MS = 6000;
const CONNECT_MS = 8000;

/**
 * One socket at a time. Silence alone does not replace it, since the line may be slow or the server busy, and a new socket
 * would only queue. It is replaced as soon as the site answers by another way.
 */
export class WatchedSocket {
  #socket = null;
  #silent = false;
  #timer;
  #startedAt = 0;
  #endAsking = null;
  #timeOuts = 0;

  /**
   * `address()` gives the path and query. The server sends something every `heartbeat` seconds. `on` has message(text),
   * silent(), back() when the same socket speaks again, and close(code), after which the caller connects when it likes.
   * The code is null for a socket that was given up, and then the caller need not wait.
   */
  constructor(address, heartbeat, on) {
    Object.assign(this, { address, heartbeat, on });
  }

  get exists() {
    return this.#socket !== null;
  }

  /** A silent socket is still open: its line may only be slow. */
  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  connect() {
    this.#discard();
    const url = new URL(this.address(), location.origin.replace(/^http/, "ws"));
    url.searchParams.set("heartbeat", this.heartbeat);
    this.#startedAt = performance.now();
    this.#socket = new WebSocket(url.href);
    this.#socket.onopen = () => this.#hear();
    this.#socket.onmessage = ({ data }) => {
      this.#hear();
      this.on.message(data);
    };
    this.#socket.onclose = ({ code }) => {
      this.hangUp();
      this.on.close(code);
    };
    // After a restart everyone queues at once, and giving up soon would only mean queueing again.
    this.#after(CONNECT_MS * Math.min(4, 1 + this.#timeOuts), () => {
      this.#timeOuts += 1;
      this.giveUp();
    });
  }

  send(text) {
    this.#socket.send(text);
  }

  hangUp() {
    this.#discard();
    this.#stopAsking();
  }

  giveUp() {
    this.#discard();
    this.#startAsking();
    this.on.close(null);
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #hear() {
    const wasSilent = this.#silent;
    this.#silent = false;
    this.#timeOuts = 0;
    this.#stopAsking();
    this.#after(this.heartbeat * 1000 + LATE_MS, () => this.#after(GRACE_MS, () => this.#fallSilent()));
    if (wasSilent) this.on.back?.();
  }

  #fallSilent() {
    this.#silent = true;
    this.#after(GIVE_UP_MS, () => this.giveUp());
    this.#startAsking();
    this.on.silent?.();
  }

  #startAsking() {
    this.#endAsking ??= whenReachable((askedAt) => {
      this.#endAsking = null;
      // A socket that was opened after the question is on a line that works.
      if (!this.#socket || this.#startedAt >= askedAt) return;
      this.#timeOuts = 0;
      this.#after(GRACE_MS, () => {
        this.#discard();
        this.on.close(null);
      });
    });
  }

  #stopAsking() {
    this.#endAsking?.();
    this.#endAsking = null;
  }

  #discard() {
    clearTimeout(this.#timer);
    this.#silent = false;
    if (!this.#socket) return;
    // A dead socket may take minutes to report its own closing.
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
