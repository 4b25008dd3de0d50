import { html, svg } from "./dom.js";
import { BOTS, labelledName } from "./words.js";

const COLOURS = 8;
const FACES = new URL("../board/faces.svg", import.meta.url).pathname;

export const icon = (d) =>
  svg("svg", { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));

/** A drawing from faces.svg: an avatar, a bot or a reaction. */
export const drawFace = (id) =>
  svg("svg", { class: "drawn-face", "aria-hidden": "true" }, svg("use", { href: `${FACES}#${id}` }));

/** A bot's own face, a player's chosen one, or else the name's initial on a colour of its own. */
export function drawAvatar(name, bot = null, avatar = null) {
  const letters = [...name];
  const colour = letters.reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0) % COLOURS;
  const face = bot ? `bot-${BOTS[labelledName(name, bot)] ?? 0}` : avatar;
  return html(
    "span",
    { class: "face", "data-colour": colour, "aria-hidden": "true" },
    face ? drawFace(face) : letters[0]?.toUpperCase(),
  );
}
