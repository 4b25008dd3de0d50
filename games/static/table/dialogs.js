// The dialogs that need no state: the invitation and the settings.
import { byId } from "./dom.js";
import { prefer, preferences } from "./preferences.js";

async function copyLink() {
  const field = byId("invite-link");
  field.select();
  // Plain HTTP has no clipboard API. If the old way fails too, the link is left selected.
  const written = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  const copied = written || document.execCommand("copy");
  byId("invite-done").textContent = copied ? gettext("Link copied.") : gettext("Press and hold the link to copy it.");
}

export function setUpDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => byId(button.dataset.opens).showModal());
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", (event) => {
      if (event.target === dialog || event.target.closest("[data-closes]")) dialog.close();
    });
  }
  for (const box of document.querySelectorAll("[data-preference]")) {
    box.checked = preferences[box.dataset.preference];
    box.addEventListener("change", () => prefer(box.dataset.preference, box.checked));
  }
  byId("invite-copy").addEventListener("click", copyLink);
  byId("invite-share").hidden = !navigator.share;
  // Sharing rejects when the player backs out of it.
  byId("invite-share").addEventListener("click", () => navigator.share({ url: byId("invite-link").value }).catch(() => {}));
}
