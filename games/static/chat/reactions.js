// Reactions. Each is a chat message of one emoji, which this client draws as a face.
import { byId, html } from "../common/dom.js";
import { prefer, preferences } from "../common/preferences.js";
import { fill } from "../common/words.js";
import { drawFace } from "../common/avatar.js";

const reactions = () => [
  { text: "👍", face: "like", label: gettext("Thumbs up") },
  { text: "😆", face: "laugh", label: gettext("Laughing") },
  { text: "😮", face: "wow", label: gettext("Amazed") },
  { text: "😭", face: "cry", label: gettext("Crying") },
  { text: "😎", face: "cool", label: gettext("Cool") },
];

export const reactionOf = (text) => reactions().find((reaction) => reaction.text === text);

export const drawReaction = ({ face, label }) =>
  html("span", { class: "reaction", role: "img", "aria-label": label }, drawFace(face));

/**
 * Puts them all in the chat, and the one last used on the table.
 * @param {Game} game
 */
export function setUpReactions(game, onChosen) {
  const latest = () => reactionOf(preferences.reaction) ?? reactions()[0];
  const sendLabel = ({ label }) => fill(gettext("Send a reaction: %(reaction)s"), { reaction: label });
  const showLatest = () => {
    byId("react").replaceChildren(drawFace(latest().face));
    byId("react").setAttribute("aria-label", sendLabel(latest()));
  };
  const send = () => game.ask("chat", { text: latest().text });
  const choose = ({ text }) => {
    prefer("reaction", text);
    showLatest();
    send();
    onChosen();
  };
  byId("react").addEventListener("click", send);
  byId("chat-phrases").prepend(
    ...reactions().map((reaction) =>
      html(
        "button",
        { type: "button", class: "tool", "aria-label": sendLabel(reaction), click: () => choose(reaction) },
        drawFace(reaction.face),
      ),
    ),
  );
  showLatest();
}
