// What has waited a long while, in words. A browser keeps a queue for one address, so if the
// laptop's address has changed, only a person can carry these hands to the new pad.
import { make } from "./draw.js";
import { tally } from "./tally.js";

const LONG_MS = 60000;
let shown = "";

function inWords(game, writes) {
  const own = writes.filter((write) => write.game === game.id);
  if (!own.length) return [];
  const now = tally(game, own);
  const changed = own.filter(({ action }) => action === "hand" || action === "undo");
  const first = Math.min(...changed.map(({ number }) => number));
  const undone = game.hands
    .map((_, index) => `Undo hand ${index + 1}.`)
    .slice(first - 1)
    .reverse();
  const hands = now.lines.map(({ text }, index) => `Hand ${index + 1}: ${text}`).slice(first - 1);
  const score = game.sides.map((side, index) => `${side} ${now.score[index]}`).join(", ");
  const stage = now.finished || now.offered ? "Final score" : "Score so far";
  return [game.title, ...undone, ...hands, `${stage}: ${score}`, ...lonersTyped(game, own.pop())];
}

function lonersTyped(game, { loners = [] }) {
  const made = loners.flatMap((count, seat) => (count ? [`${game.names[seat]} ${count}`] : []));
  return made.length ? [`Loners: ${made.join(", ")}`] : [];
}

// Drawn apart from the rest of the pad, and below it, so that no button moves under a finger.
export function drawStranded(section, games, writes) {
  const overdue = writes.length > 0 && Date.now() - (writes[0].at || 0) > LONG_MS;
  const lines = overdue ? games.flatMap((game) => inWords(game, writes)) : [];
  const text = lines.length ? [section.dataset.table, ...lines].join("\n") : "";
  if (text === shown) return;
  shown = text;
  section.hidden = !text;
  const words = make("p", { className: "words" }, text);
  const copy = make("button", { type: "button" }, "Copy");
  copy.dataset.copy = "";
  section.querySelector("div").replaceChildren(words, copy);
}
