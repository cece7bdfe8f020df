// What stands around the game: the table's other games, the server's notices, and the signal.
import { button, make } from "./draw.js";

const REVOKED =
  "This code has been replaced. Scan the table’s new one: hands waiting here will be sent then.";
const DISPUTED = "The organiser has a dispute to settle in this game.";

const notice = (kind, ...children) => make("p", { className: `notice ${kind}` }, ...children);

export function otherGames({ games, current }, game, turnTo) {
  if (games.length < 2) return [];
  const options = games.map(({ id, title }) => new Option(title, id, false, id === game.id));
  const select = make("select", { id: "games" }, options);
  select.onchange = () => turnTo(Number(select.value) === current ? null : Number(select.value));
  return [make("label", { htmlFor: "games" }, "Games at this table"), select];
}

// A table may have an earlier game left open, or a later one waiting. Each is one tap away.
export function neighbour({ games, current, upcoming }, game, now, turnTo) {
  const pointer = (words, way, { title }, id) =>
    make(
      "div",
      { className: "notice pointer" },
      make("p", {}, words),
      button("", () => turnTo(id), `${way} to ${title.toLowerCase()}`),
    );
  const at = games.findIndex(({ id }) => id === game.id);
  const later = games.find(({ id }, index) => index > at && id === current);
  if (later && !upcoming.some(({ id }) => id === later.id))
    return pointer(`${later.title} is drawn for this table.`, "On", later, null);
  const before = games[at - 1];
  if (!before || !before.begun || (before.result && now.lines.length)) return null;
  const how = before.result ? `: ${before.result}.` : " is not finished.";
  return pointer(before.title + how, "Back", before, before.id);
}

export function warnings({ notices, link }, game, dismiss) {
  const told = notices.map((text) => notice("error", text));
  if (link === "revoked") told.push(notice("error", REVOKED));
  if (notices.length) told.push(button("", dismiss, "Understood"));
  else if (game && game.disputed) told.push(notice("warning", DISPUTED));
  return told;
}

export function drawDelivery(place, { queue, link }) {
  const waiting = queue.handsWaiting();
  const count = waiting
    ? `${waiting} hand${waiting === 1 ? "" : "s"} waiting`
    : "A change is waiting";
  const text = queue.writes.length ? count : link === "good" ? "All saved" : "No signal";
  if (place.textContent !== text) place.textContent = text;
  place.className = link === "good" ? "" : "waiting";
}
