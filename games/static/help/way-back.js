// Help is opened from everywhere, so its way back leads to the page on which the reader asked for it.
// That page is kept in the tab and not in the address: help's link may be passed on, and a club's is its invitation.
import { setText } from "../common/dom.js";
import { tabStore } from "../common/storage.js";

const KEY = "help-opened-from";
const HELP_PAGES = /^\/(help|rules)\//;

const link = document.querySelector("a.way-back");
const from = document.referrer.startsWith(`${location.origin}/`) ? new URL(document.referrer) : null;
const cameFromHelp = Boolean(from) && HELP_PAGES.test(from.pathname);
// A page that signed the reader in would only send them here again. A new tab would open a second copy of a page.
const signsIn = (url) =>
  HELP_PAGES.test(url.searchParams.get("next")) || url.pathname.endsWith("/authenticate/");
const canReturn = Boolean(from) && !signsIn(from) && history.length > 1;
if (!cameFromHelp) tabStore.write(KEY, canReturn ? from.href : null);

// A topic that was chosen in help leads back to the list of topics first.
const opener = cameFromHelp && HELP_PAGES.test(link.pathname) ? null : tabStore.read(KEY);
if (opener && opener !== link.href) {
  link.href = opener;
  setText(link.lastElementChild, gettext("Go back"));
}
