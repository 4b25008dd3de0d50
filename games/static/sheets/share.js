// Shares the result as text with its link: by the phone's own menu, or else by the clipboard.
import { copyField } from "../common/clipboard.js";
import { byId } from "../common/dom.js";

const preview = (name) => document.querySelector(`meta[property="og:${name}"]`).content;
const field = byId("link");

byId("share")?.addEventListener("click", async () => {
  const result = { text: `${preview("title")}\n${preview("description")}`, url: field.value };
  try {
    await navigator.share(result);
  } catch (error) {
    if (error.name !== "AbortError") await copyField(field, byId("shared"));
  }
});
