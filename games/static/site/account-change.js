// A page drawn for one account is drawn again once another tab has signed in or out.
import { byId } from "../common/dom.js";
import { onStatus } from "./status.js";

const LEAVING_MS = 10000;
const { account, home } = document.body.dataset;

// A refused form becomes an ordinary page of the history, so that Back does not ask to send it again.
if (home && document.querySelector("form .errorlist, form .error"))
  history.replaceState(history.state, "", location.href);

let sentAt = -Infinity;
addEventListener("submit", (event) => event.defaultPrevented || (sentAt = performance.now()));
addEventListener("pagehide", () => (sentAt = -Infinity));

onStatus(({ user }) => {
  // A hidden page asks again when it is shown.
  if (String(user ?? "") === account || document.hidden) return;
  // The change may be this page's own doing, and its next page on the way.
  if (performance.now() - sentAt < LEAVING_MS) return;
  // The answer to a form cannot be reloaded without sending the form again. Nor did the new account ask for a table.
  const elsewhere = home ?? (user && byId("room")?.dataset.lobby);
  if (elsewhere) location.replace(elsewhere);
  else location.reload();
});
