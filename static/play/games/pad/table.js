// What the server last said of this table, and the exchange that keeps it and the queue in step.
import { latest, remember } from "./offline.js";
import { tally } from "./tally.js";

const MOST_AT_ONCE = 200;
const PATIENCE_MS = 8000;
const READING_MS = 10000; // how long a result stays before the table's next game takes its place

export class Table {
  constructor(address, queue, firstState) {
    this.address = address;
    this.queue = queue;
    const { state, receivedAt, pinned } = latest(queue.name, firstState);
    this.state = state;
    this.receivedAt = receivedAt;
    this.pinned = pinned; // a game that the scorer chose, instead of the one in play
    this.held = false; // whether it was pinned only because a later game was drawn during it
    this.etag = "";
    this.lastHandAt = 0;
    this.notices = [];
    this.link = "good"; // or "lost", or "revoked"
  }

  get knownGames() {
    return this.state.game ? [this.state.game, ...this.state.upcoming] : [];
  }

  get shownGame() {
    return this.knownGames.find((game) => game.id === this.pinned) || this.state.game;
  }

  // With the hands that are still in the queue.
  tally(game) {
    return tally(game, this.queue.writes);
  }

  timeIsUp(game) {
    return game.secondsLeft !== null && Date.now() > this.receivedAt + 1000 * game.secondsLeft;
  }

  write(game, change) {
    this.queue.add({ game: game.id, number: 1, ...change });
    this.lastHandAt = change.action === "rematch" ? 0 : Date.now();
    // Where another game is waiting, stay on this one so that its last hand can be seen and undone.
    if (this.state.upcoming.length) this.pinned = game.id;
  }

  // With null, to the game in play.
  turnTo(id) {
    [this.pinned, this.held, this.etag] = [id, false, ""];
  }

  moveOnOnceRead() {
    const over = this.held && this.tally(this.shownGame).finished;
    if (over && Date.now() - this.lastHandAt > READING_MS) this.turnTo(null);
  }

  async sync() {
    this.link = await this.exchange().catch(() => "lost");
  }

  async exchange() {
    const writes = this.queue.writes.slice(0, MOST_AT_ONCE);
    const asked = this.pinned;
    const { menu, menuKey } = this.state.game || {};
    const response = await this.send(writes, menuKey);
    if (response.status === 304) return "good";
    if (response.status === 404) return "revoked";
    // A Wi-Fi login page can answer 200 too: only the server's own answer empties the queue.
    const { state, etag, notices } = await response.json();
    if (!response.ok || !state) return "lost";
    if (state.game && !state.game.menu) state.game.menu = menu;
    this.notices.push(...notices);
    const shown = this.shownGame;
    const before = shown && this.tally(shown);
    this.queue.acknowledge(writes);
    const movedOn =
      shown && state.current !== this.state.current && state.games.length > this.state.games.length;
    if (movedOn && this.pinned === asked) {
      this.held = before.finished
        ? Date.now() - this.lastHandAt < READING_MS
        : before.lines.length > 0;
      this.pinned = this.held ? shown.id : null;
      if (this.pinned !== asked) {
        this.etag = "";
        this.state = { ...this.state, games: state.games, current: state.current };
        return this.exchange();
      }
    }
    const fresh = state.game;
    if (fresh && shown && fresh.id === shown.id && fresh.hands.length !== shown.hands.length)
      this.lastHandAt = Date.now();
    [this.state, this.etag, this.receivedAt] = [state, etag, Date.now()];
    remember(this.queue.name, { state, receivedAt: this.receivedAt, pinned: this.pinned });
    return "good";
  }

  send(writes, menuKey = "") {
    const request = writes.length
      ? {
          method: "POST",
          body: JSON.stringify({ writes }),
          headers: { "Content-Type": "application/json" },
        }
      : { headers: { "If-None-Match": this.etag } };
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    return fetch(`${this.address}?game=${this.pinned || ""}&menu=${menuKey}`, {
      ...request,
      cache: "no-store",
      signal: patience.signal,
    });
  }
}
