import { html, svg } from "../common/dom.js";

const COLOURS = 8;
const ROBOT = "M12 3v4M7 7h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM9 11.5v1.5M15 11.5v1.5M10 16h4M1.5 12v3M22.5 12v3";

export const icon = (d) => svg("svg", { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));

/** A name's initial on a colour of its own; a robot for a bot. */
export function drawAvatar(name, bot = false) {
  const letters = [...name];
  const colour = letters.reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0) % COLOURS;
  return html(
    "span",
    { class: "face", "data-colour": bot ? "bot" : colour, "aria-hidden": "true" },
    bot ? icon(ROBOT) : letters[0]?.toUpperCase(),
  );
}
