// A table's scoring pad. A tap goes into the queue at once; the queue is delivered when it can be.
import { drawDelivery, neighbour, otherGames, warnings } from "./around.js";
import { Asking } from "./asking.js";
import { heading, make, scores } from "./draw.js";
import { whereToGo } from "./final.js";
import { keepPage } from "./offline.js";
import { Queue } from "./queue.js";
import { drawStranded } from "./stranded.js";
import { Table } from "./table.js";
import { ignoreDoubleTaps } from "./taps.js";

const SYNC_MS = 2000;
const region = (id) => document.getElementById(id);
const fill = (id, parts) => region(id).replaceChildren(...parts.filter(Boolean));

const { dataset } = region("pad");
const queue = new Queue(dataset.queue);
const table = new Table(dataset.sync, queue, JSON.parse(region("first-state").textContent));
const asking = new Asking(table, { write, show, turnTo });
let syncing = false;
let drawn = { place: "", picture: "" };

function write(game, change) {
  table.write(game, change);
  asking.startAgain();
  draw();
  sync();
}

function show(change) {
  change();
  draw();
  document.querySelector("#asking h2").focus({ preventScroll: true });
}

function turnTo(id) {
  show(() => table.turnTo(id));
  sync();
}

async function sync() {
  if (syncing) return;
  syncing = true;
  if (!asking.undoing) table.moveOnOnceRead();
  await table.sync();
  syncing = false;
  draw();
  if (table.link === "good" && queue.writes.length) sync();
}

function draw() {
  drawDelivery(region("delivery"), table);
  drawStranded(region("stranded"), table.knownGames, table.link === "good" ? [] : queue.writes);
  const game = table.shownGame;
  const now = game && table.tally(game);
  // If another phone has moved the game on, a half-tapped hand must not become the next one.
  const place = JSON.stringify(game && [game.id, now.lines.length, game.names]);
  if (place !== drawn.place) asking.startAgain();
  // Redrawing for a change at another table would close an open list, or swallow a tap.
  const picture = pictureOf(game, now);
  if (picture === drawn.picture) return;
  drawn = { place, picture };

  const told = warnings(table, game, () => show(() => (table.notices = [])));
  fill("notices", [...told, game && neighbour(table.state, game, now, turnTo)]);
  fill("onward", [isMoving(now) && whereToGo(table.state.onward)]);
  fill("game-title", game ? [` · ${game.title}`] : []);
  fill("scores", game ? scores(game, now) : []);
  fill("dealing", game ? asking.dealing(game, now) : []);
  fill("asking", game ? asking.question(game, now) : noGame());
  fill("played", game ? asking.played(now) : []);
  fill("other-games", game ? otherGames(table.state, game, turnTo) : []);
}

// All that the page depends on.
function pictureOf(game, now) {
  const { games, current, closed, onward } = table.state;
  const timed = game && game.secondsLeft !== null;
  return JSON.stringify([
    game && { ...game, hands: null, firstDealer: null, secondsLeft: timed },
    now,
    game && now.lines.length && table.timeIsUp(game),
    [asking.steps.length, asking.undoing, asking.typingScore],
    [games, current, closed, onward, table.notices, table.link === "revoked"],
  ]);
}

function isMoving(now) {
  if (!table.state.onward || asking.typingScore) return false;
  return now.finished || !(now.lines.length || now.offered || asking.steps.length);
}

function noGame() {
  return [heading("No game yet"), make("p", {}, "It will appear here when the round is drawn.")];
}

// navigator.onLine says nothing about a laptop across a pub, so just keep trying.
setInterval(sync, SYNC_MS);
addEventListener("beforeunload", (event) => {
  if (table.link === "good" || !queue.writes.length) return;
  event.preventDefault();
  event.returnValue = true; // what Chromium went by before 119
});
ignoreDoubleTaps();
draw();
sync();
keepPage(dataset.worker).catch(() => {}); // the pad works without it, while its page stays open
