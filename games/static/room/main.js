// The live table: one socket feeds each state to the parts of the page.
import { byId, setText } from "../common/dom.js";
import { holdTaps } from "../common/steady.js";
import { rememberDeal } from "../fairness/seeds.js";
import { isLive, TableView } from "../table/view.js";
import { Chat } from "./chat/chat.js";
import { Connection } from "./connection.js";
import { setUpDialogs } from "./dialogs.js";
import { Effects } from "./effects.js";
import { Moves } from "./hand/moves.js";
import { rescueFocus, setUpKeyboard } from "./keyboard.js";
import { flash, Notices, showLine } from "./notices.js";
import { Result } from "./result.js";
import { Leaving } from "./seating/leaving.js";
import { Lounge } from "./seating/lounge.js";
import { openSeatMenu } from "./seating/seat-menu.js";
import { stakeText } from "./seating/terms.js";

const TICK_MS = 200;
// The server's clock is at most about a second late, so a longer wait means a lost push.
const OVERDUE_SECONDS = 3;

class Game {
  state = null;
  /** "play" while the viewer holds cards, otherwise "lounge". */
  mode = null;

  constructor(room) {
    this.room = room;
    this.viewer = room.dataset.viewer;
    this.view = new TableView(byId("stage"), { onSeat: (seat) => this.#pressSeat(seat) });
    this.moves = new Moves(this);
    this.lounge = new Lounge(this);
    this.result = new Result(this);
    this.chat = new Chat(this);
    this.leaving = new Leaving(this);
    this.notices = new Notices(this.viewer);
    this.effects = new Effects(this);
    this.connection = new Connection(room.dataset.code, {
      state: (state) => this.#receive(state),
      chat: (messages) => this.chat.receive(messages),
      status: showLine,
    });
    byId("add-bot").addEventListener("click", () => openSeatMenu(this));
    setUpDialogs();
    setUpKeyboard(this);
  }

  start() {
    this.connection.start();
    setInterval(() => this.state && this.#tick(), TICK_MS);
  }

  now = () => this.connection.now();
  isOnline = () => this.connection.isOpen;
  send = (type, fields) => this.connection.send(type, fields);

  /** Sends a command and shows the reason if it is refused. */
  async ask(type, fields) {
    const reply = await this.send(type, fields);
    if (reply.type === "error") flash(reply.message);
    return reply;
  }

  refresh() {
    const { state } = this;
    if (!state) return;
    const { hand, seats, you } = state;
    const holding = hand?.seat != null && you === hand.seat && !seats[you].left;
    const mode = holding && (isLive(hand) || this.result.pausing) ? "play" : "lounge";
    const switched = mode !== this.mode;
    const hadFocus = document.activeElement !== document.body;
    // One mode's buttons take the place of the other's.
    if (switched && this.mode) this.room.querySelectorAll(`.in-${mode}:not(#hand)`).forEach(holdTaps);
    this.mode = this.room.dataset.mode = mode;
    this.room.classList.toggle("is-my-turn", holding && hand.turn === you);
    this.room.dataset.step = hand?.step ?? "";
    setText(byId("stake"), stakeText(state.table));

    this.bottom = you ?? this.bottom ?? 0;
    this.view.render(state, { bottom: this.bottom, bare: !isLive(hand) && !this.result.isFresh });
    for (const part of [this.moves, this.lounge, this.result, this.chat, this.leaving]) part.render(state);
    this.#tick();
    if (switched || hadFocus) rescueFocus(this);
  }

  #receive(state) {
    const before = this.state;
    if (before && state.version < before.version) return;
    this.state = state;
    rememberDeal(state);
    this.result.follow(before, state);
    this.notices.follow(before, state);
    this.refresh();
    this.effects.follow(before, state);
  }

  #tick() {
    const { state } = this;
    const now = this.now();
    this.view.tick(now);
    this.effects.tick(state, now);
    this.notices.render(state, now);
    const advice = (this.mode === "play" ? this.moves : this.lounge).advice(state);
    byId("advice").dataset.tone = advice.tone ?? "";
    for (const part of ["title", "text", "count"]) setText(byId(`advice-${part}`), advice[part] ?? "");

    const deadline = state.hand?.deadline;
    if (deadline && now > deadline + OVERDUE_SECONDS && this.probed !== deadline) {
      this.probed = deadline;
      this.connection.probe();
    }
  }

  #pressSeat(seat) {
    if (this.state.you == null && !this.state.seats[seat]) this.lounge.sit(seat);
    else openSeatMenu(this, seat);
  }
}

new Game(byId("room")).start();
