// A table's scoring pad. A tap goes into the queue at once; the queue is delivered when it can be.
import {
  button,
  dashed,
  dealerChoice,
  handsSoFar,
  heading,
  make,
  optionButton,
  scores,
} from "./draw.js";
import { finalScoreForm, offeredScore, whereToGo } from "./final.js";
import { keepPage, latest, remember } from "./offline.js";
import { Queue } from "./queue.js";
import { drawStranded } from "./stranded.js";
import { tally } from "./tally.js";
import { ignoreDoubleTaps } from "./taps.js";

const SYNC_MS = 2000;
const MOST_AT_ONCE = 200;
const READING_MS = 10000; // how long a result stays before the table's next game takes its place
const pad = document.getElementById("pad");
const delivery = document.getElementById("delivery");
const queue = new Queue(pad.dataset.queue);

// `pinned` is a game that the scorer chose, instead of the one in play.
let { state, receivedAt, pinned } = latest(
  queue.name,
  JSON.parse(document.getElementById("first-state").textContent),
);
let etag = "";
let held = null; // the game that this pad was scoring when a later one was drawn
let lastHandAt = 0;
let steps = []; // the options tapped so far in this hand
let undoing = false;
let typingScore = false;
let notices = [];
let link = "good"; // or "lost", or "revoked"
let syncing = false;
let drawn = { place: "", picture: "" };

const last = (list) => list[list.length - 1];

function knownGames() {
  return state.game ? [state.game, ...state.upcoming] : [];
}

function shownGame() {
  return knownGames().find((game) => game.id === pinned) || state.game;
}

function write(game, change) {
  queue.add({ game: game.id, number: 1, ...change });
  lastHandAt = change.action === "rematch" ? 0 : Date.now();
  // Where another game is waiting, stay on this one so that its last hand can be seen and undone.
  if (state.upcoming.length) pinned = game.id;
  [steps, undoing, typingScore] = [[], false, false];
  draw();
  sync();
}

function choose(game, now, option) {
  if (!option.scored) return show(() => steps.push(option));
  const { scored } = option;
  const follows = now.lines.length ? last(now.lines).hand : undefined;
  write(game, { action: "hand", number: now.lines.length + 1, hand: scored.hand, follows, scored });
}

function show(change) {
  change();
  draw();
  document.querySelector("#asking h2").focus({ preventScroll: true });
}

function turnTo(id) {
  show(() => ([pinned, held, etag] = [id, null, ""]));
  sync();
}

function timeIsUp(game) {
  return game.secondsLeft !== null && Date.now() > receivedAt + 1000 * game.secondsLeft;
}

function question(game, now) {
  const number = now.lines.length;
  if (undoing) {
    const { hand, text } = last(now.lines);
    const yes = button("wide", () => write(game, { action: "undo", number, hand }), "Yes, undo it");
    const no = button("wide", () => show(() => (undoing = false)), "No, keep it");
    return [
      heading(`Undo hand ${number}?`),
      make("p", {}, text),
      make("div", { className: "options" }, yes, no),
    ];
  }
  const send = (change) => write(game, change);
  if (now.offered && !state.closed) return offeredScore(now.offered, send);
  if (now.finished || state.closed) return ending(game, now);
  if (typingScore) return finalScoreForm(game, send, () => show(() => (typingScore = false)));
  const asked = last(steps) || game.menu;
  const options = asked.options.map((option) =>
    optionButton(game, option, () => choose(game, now, option)),
  );
  const back = steps.length > 0 && button("rare", () => show(() => steps.pop()), "Back");
  const length = game.end.hands && now.counted < game.end.hands ? ` of ${game.end.hands}` : "";
  const progress = `Hand ${length ? now.counted + 1 : number + 1}${length}. `;
  return [
    heading((steps.length ? "" : progress) + asked.question),
    make("div", { className: "options" }, options, back, !steps.length && earlyEnd(game, now)),
  ];
}

function earlyEnd(game, now) {
  if (!now.lines.length)
    return button(
      "rare whole",
      () => show(() => (typingScore = true)),
      "Enter only the final score",
    );
  const stop = () => write(game, { action: "time", score: now.score });
  return timeIsUp(game) && button("whole", stop, `Time is up: end at ${dashed(now.score)}`);
}

function ending(game, now) {
  const best = Math.max(...now.score);
  const leaders = game.sides.filter((_, side) => now.score[side] === best);
  const winner = leaders.length === 1 ? leaders[0] : game.sides[game.winner];
  const next = knownGames().find((g) => g !== game && !tally(g, queue.writes).finished);
  const ruled = now.settled && now.settled.text && !now.settled.own && !game.confirms;
  const words = ruled
    ? `Settled: ${now.settled.text.toLowerCase()}`
    : winner
      ? `${winner} win`
      : "A draw";
  const withdraw = () => write(game, { action: "withdraw", score: now.score });
  const change =
    now.settled &&
    now.settled.own &&
    !state.closed &&
    make("p", {}, button("", withdraw, "Take this score back"));
  return [heading(now.finished ? words : "Play has finished"), whatNext(game, next), change];
}

function whatNext(game, next) {
  if (next) return button("primary", () => turnTo(next.id), `On to ${next.title.toLowerCase()}`);
  if (state.current !== game.id || state.onward) return null;
  if (state.closed) return make("p", {}, "That is the end. Thank you for scoring.");
  if (state.casual) return button("primary", () => write(game, { action: "rematch" }), "Rematch");
  return make(
    "p",
    {},
    "When the next round is drawn, it will appear here, with where each of you goes.",
  );
}

function played(now) {
  if (!now.lines.length) return [];
  const open =
    !now.settled && !state.closed && !undoing && last(now.lines).hand.outcome !== "penalty";
  const undo =
    open && button("", () => show(() => (undoing = true)), `Undo hand ${now.lines.length}`);
  return [
    make("div", { className: "titled" }, make("h2", {}, "Hands so far"), undo),
    handsSoFar(now.lines),
  ];
}

function dealing(game, now) {
  if (now.finished || now.offered || typingScore) return [];
  const seats = game.names.length;
  const parts = dealerChoice(game, now, (dealer) =>
    write(game, { action: "dealer", seat: (((dealer - now.deals) % seats) + seats) % seats }),
  );
  if (game.secondsLeft === null) return parts;
  const clock = make("span", { className: "clock" });
  Object.assign(clock.dataset, { ends: receivedAt / 1000 + game.secondsLeft, local: "" });
  return [...parts, clock];
}

function otherGames(game) {
  if (state.games.length < 2) return [];
  const options = state.games.map(({ id, title }) => new Option(title, id, false, id === game.id));
  const select = make("select", { id: "games" }, options);
  select.onchange = () =>
    turnTo(Number(select.value) === state.current ? null : Number(select.value));
  return [make("label", { htmlFor: "games" }, "Games at this table"), select];
}

// A table may have an earlier game left open, or a later one waiting. Each is one tap away.
function neighbours(game, now) {
  const at = state.games.findIndex(({ id }) => id === game.id);
  const later = state.games.find(({ id }, index) => index > at && id === state.current);
  if (later && !state.upcoming.some(({ id }) => id === later.id)) {
    return [
      pointer(
        `${later.title} is drawn for this table.`,
        `On to ${later.title.toLowerCase()}`,
        null,
      ),
    ];
  }
  const before = state.games[at - 1];
  if (!before || !before.begun || (before.result && now.lines.length)) return [];
  const words = before.result
    ? `${before.title}: ${before.result}.`
    : `${before.title} is not finished.`;
  return [pointer(words, `Back to ${before.title.toLowerCase()}`, before.id)];
}

function pointer(words, label, id) {
  return make(
    "div",
    { className: "notice pointer" },
    make("p", {}, words),
    button("", () => turnTo(id), label),
  );
}

function warnings(game) {
  const told = notices.map((text) => make("p", { className: "notice error" }, text));
  if (link === "revoked")
    told.push(
      make(
        "p",
        { className: "notice error" },
        "This code has been replaced. Scan the table’s new one: hands waiting here will be sent then.",
      ),
    );
  if (notices.length) told.push(button("", () => show(() => (notices = [])), "Understood"));
  else if (game && game.disputed)
    told.push(
      make(
        "p",
        { className: "notice warning" },
        "The organiser has a dispute to settle in this game.",
      ),
    );
  return told;
}

function drawDelivery() {
  const waiting = queue.handsWaiting();
  const count = waiting
    ? `${waiting} hand${waiting === 1 ? "" : "s"} waiting`
    : "A change is waiting";
  const text = queue.writes.length ? count : link === "good" ? "All saved" : "No signal";
  if (delivery.textContent !== text) delivery.textContent = text;
  delivery.className = link === "good" ? "" : "waiting";
}

function draw() {
  drawDelivery();
  drawStranded(
    document.getElementById("stranded"),
    knownGames(),
    link === "good" ? [] : queue.writes,
  );
  const game = shownGame();
  const now = game && tally(game, queue.writes);
  // If another phone has moved the game on, a half-tapped hand must not become the next one.
  const place = JSON.stringify(game && [game.id, now.lines.length, game.names]);
  if (place !== drawn.place) [steps, undoing, typingScore] = [[], false, false];
  // Redrawing for a change at another table would close an open list, or swallow a tap.
  const still = game && {
    ...game,
    hands: null,
    firstDealer: null,
    secondsLeft: game.secondsLeft !== null,
  };
  const asking = [steps.length, undoing, typingScore, game && now.lines.length && timeIsUp(game)];
  const around = [
    state.games,
    state.current,
    state.closed,
    state.onward,
    notices,
    link === "revoked",
  ];
  const picture = JSON.stringify([still, now, asking, around]);
  if (picture === drawn.picture) return;
  drawn = { place, picture };

  const fill = (id, parts) => document.getElementById(id).replaceChildren(...parts.filter(Boolean));
  fill("notices", [...warnings(game), ...(game ? neighbours(game, now) : [])]);
  const moving =
    state.onward &&
    !typingScore &&
    (now.finished || !(now.lines.length || now.offered || steps.length));
  fill("onward", moving ? [whereToGo(state.onward)] : []);
  fill("game-title", game ? [` · ${game.title}`] : []);
  fill("scores", game ? scores(game, now) : []);
  fill("dealing", game ? dealing(game, now) : []);
  fill(
    "asking",
    game
      ? question(game, now)
      : [heading("No game yet"), make("p", {}, "It will appear here when the round is drawn.")],
  );
  fill("played", game ? played(now) : []);
  fill("other-games", game ? otherGames(game) : []);
}

async function exchange() {
  const writes = queue.writes.slice(0, MOST_AT_ONCE);
  const asked = pinned;
  const request = writes.length
    ? {
        method: "POST",
        body: JSON.stringify({ writes }),
        headers: { "Content-Type": "application/json" },
      }
    : { headers: { "If-None-Match": etag } };
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 8000);
  const response = await fetch(`${pad.dataset.sync}?game=${asked || ""}`, {
    ...request,
    cache: "no-store",
    signal: patience.signal,
  });
  if (response.status === 304) return "good";
  if (response.status === 404) return "revoked";
  // A Wi-Fi login page can answer 200 too: only the server's own answer empties the queue.
  const answer = await response.json();
  if (!response.ok || !answer.state) return "lost";
  notices.push(...answer.notices);
  const shown = shownGame();
  const before = shown && tally(shown, queue.writes);
  queue.acknowledge(writes);
  const movedOn =
    shown &&
    answer.state.current !== state.current &&
    answer.state.games.length > state.games.length;
  if (movedOn && pinned === asked) {
    const inUse = before.finished ? Date.now() - lastHandAt < READING_MS : before.lines.length > 0;
    pinned = held = inUse ? shown.id : null;
    if (pinned !== asked) {
      etag = "";
      state = { ...state, games: answer.state.games, current: answer.state.current };
      return exchange();
    }
  }
  const fresh = answer.state.game;
  if (fresh && shown && fresh.id === shown.id && fresh.hands.length !== shown.hands.length)
    lastHandAt = Date.now();
  [state, etag, receivedAt] = [answer.state, answer.etag, Date.now()];
  remember(queue.name, { state, receivedAt, pinned });
  return "good";
}

async function sync() {
  if (syncing) return;
  syncing = true;
  const read =
    held && tally(shownGame(), queue.writes).finished && Date.now() - lastHandAt > READING_MS;
  if (read && !undoing) [pinned, held, etag] = [null, null, ""];
  link = await exchange().catch(() => "lost");
  syncing = false;
  draw();
  if (link === "good" && queue.writes.length) sync();
}

// navigator.onLine says nothing about a laptop across a pub, so just keep trying.
setInterval(sync, SYNC_MS);
addEventListener("beforeunload", (event) => {
  if (link === "good" || !queue.writes.length) return;
  event.preventDefault();
  event.returnValue = true; // what Chromium went by before 119
});
ignoreDoubleTaps();
draw();
sync();
keepPage(pad.dataset.worker).catch(() => {}); // the pad works without it, while its page stays open
