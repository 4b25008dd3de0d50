// A page drawn for one account is drawn again once another tab has signed in or out.
import { onStatus } from "./status.js";

const LEAVING_MS = 10000;
const { account, home } = document.body.dataset;

let sentAt = -Infinity;
addEventListener("submit", (event) => event.defaultPrevented || (sentAt = performance.now()));
addEventListener("pagehide", () => (sentAt = -Infinity));

onStatus(({ user }) => {
  // Unseen, a table's page would count the new account as present. It is asked again when it is shown.
  if (String(user ?? "") === account || document.hidden) return;
  // The change may be this page's own doing, and its next page on the way.
  if (performance.now() - sentAt < LEAVING_MS) return;
  // The answer to a form cannot be reloaded without sending the form again.
  if (home) location.replace(home);
  else location.reload();
});
