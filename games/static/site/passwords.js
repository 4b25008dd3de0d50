// A password is typed once, often with a Vietnamese keyboard that changes letters, so it can be shown.
import { html } from "../common/dom.js";

for (const input of document.querySelectorAll("input[type=password]")) {
  const toggle = html("button", { type: "button", "aria-controls": input.id }, gettext("Show"));
  const show = (shown) => {
    input.type = shown ? "text" : "password";
    toggle.textContent = shown ? gettext("Hide") : gettext("Show");
  };
  toggle.addEventListener("click", () => show(input.type === "password"));
  // Hidden again before it is sent, or the browser would remember it as ordinary text.
  input.form.addEventListener("submit", () => show(false));
  input.autocapitalize = "none";
  input.spellcheck = false;
  input.parentElement.classList.add("password");
  input.after(toggle);
}
