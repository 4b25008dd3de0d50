// Listens, on every page of one who follows somebody, for invitations. What shows them is fetched when one comes.

const SIGNED_OUT = 4401;
const LONGEST_PAUSE_MS = 30000;
const list = document.getElementById("invitees");
const invitees = list && import("./invitees.js").then(({ showInvitees }) => showInvitees(list));
let invited = false;
let failures = 0;
let socket;
let retry;

function receive({ data }) {
  const frame = JSON.parse(data);
  failures = 0;
  if (frame.type === "online") invitees.then((part) => part.refresh());
  if (frame.type !== "invitations") return;
  invited ||= frame.invitations.length > 0;
  if (invited) import("./invitation.js").then(({ refresh }) => refresh());
}

function hangUp() {
  clearTimeout(retry);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
}

/** Afresh whenever the page is looked at again, since a phone that slept may hold a dead socket. */
function listen() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/friends/?user=${document.body.dataset.account}${list ? "&online=1" : ""}`);
  socket.onmessage = receive;
  socket.onclose = ({ code }) => {
    if (code !== SIGNED_OUT) retry = setTimeout(listen, Math.min(LONGEST_PAUSE_MS, 2000 * 2 ** failures++) * (0.5 + Math.random()));
  };
}

// A television shows nobody's invitations.
if (!document.querySelector("[data-stays]")) {
  document.addEventListener("visibilitychange", () => document.hidden || listen());
  addEventListener("online", listen);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => event.persisted && listen());
  listen();
}
// The table asks for its list only when its dialog opens.
for (const button of document.querySelectorAll("[data-opens=invitation]")) {
  button.addEventListener("click", () => import("./invitees.js").then(({ showAtTable }) => showAtTable()));
}
