// Listens, on every page of one who follows somebody, for invitations. What shows them is fetched when one comes.
import { Listener } from "../common/listener.js";

const list = document.getElementById("invitees");
const invitees = list && import("./invitees.js").then(({ showInvitees }) => showInvitees(list));
let invited = false;

function receive(frame) {
  if (frame.type === "online") invitees.then((part) => part.refresh());
  if (frame.type !== "invitations") return;
  invited ||= frame.invitations.length > 0;
  if (invited) import("./invitation.js").then(({ refresh }) => refresh());
}

const address = () => `/ws/friends/?user=${document.body.dataset.account}${list ? "&online=1" : ""}`;
const listener = new Listener(address, { heartbeat: 10, longestPauseMs: 30000, frame: receive });
const listen = () => listener.start();

// A television shows nobody's invitations.
if (!document.querySelector("[data-stays]")) {
  // Afresh whenever the page is looked at again, since a phone that slept may hold a dead socket.
  document.addEventListener("visibilitychange", () => document.hidden || listen());
  addEventListener("online", listen);
  addEventListener("pagehide", () => listener.stop());
  addEventListener("pageshow", (event) => event.persisted && listen());
  listen();
}
// The table asks for its list only when its dialog opens.
for (const button of document.querySelectorAll("[data-opens=invitation]")) {
  button.addEventListener("click", () => import("./invitees.js").then(({ showAtTable }) => showAtTable()));
}
