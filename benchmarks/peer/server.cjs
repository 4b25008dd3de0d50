// The benchmark's peer: a minimal four-player shedding game on boardgame.io, in memory.
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

function deal(random) {
  const deck = random.Shuffle([...Array(52).keys()]);
  const hands = [0, 1, 2, 3].map((seat) => deck.slice(13 * seat, 13 * seat + 13).sort((a, b) => a - b));
  return { players: { ...hands }, pile: -1, passes: 0 };
}

const shedding = {
  name: "shedding",
  disableUndo: true,
  setup: ({ random }) => deal(random),
  playerView: PlayerView.STRIP_SECRETS,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play({ G, playerID, random }, card) {
      const hand = G.players[playerID];
      if (!hand.includes(card) || card <= G.pile) return INVALID_MOVE;
      if (hand.length === 1) return deal(random);
      hand.splice(hand.indexOf(card), 1);
      Object.assign(G, { pile: card, passes: 0 });
      return undefined;
    },
    pass({ G }) {
      G.passes += 1;
      if (G.passes === 3) Object.assign(G, { pile: -1, passes: 0 });
    },
  },
};

const server = Server({ games: [shedding], origins: false });
// `run` listens on every address; the benchmark stays on loopback.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, done) => listen(port, "127.0.0.1", done);
server.run(Number(process.argv[2]));
