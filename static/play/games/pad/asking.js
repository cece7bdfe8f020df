// What the pad asks the scorer, and how far they have got with the answer.
import { button, dashed, dealerChoice, handsSoFar, heading, make, optionButton } from "./draw.js";
import { finalScoreForm, offeredScore } from "./final.js";
import { leaders } from "./tally.js";

const last = (list) => list[list.length - 1];

// Each method that takes a game and its tally, `now`, returns the parts of one region of the page.
export class Asking {
  constructor(table, { write, show, turnTo }) {
    Object.assign(this, { table, write, show, turnTo });
    this.startAgain();
  }

  startAgain() {
    this.steps = []; // the options tapped so far in this hand
    this.undoing = false;
    this.typingScore = false;
  }

  // A tap's handler, that goes on to another question.
  setting(changes) {
    return () => this.show(() => Object.assign(this, changes));
  }

  question(game, now) {
    const { closed } = this.table.state;
    const send = (change) => this.write(game, change);
    if (this.undoing) return this.undo(game, now);
    if (now.offered && !closed) return offeredScore(game, now.offered, send);
    if (now.finished || closed) return this.ending(game, now);
    if (this.typingScore) return finalScoreForm(game, send, this.setting({ typingScore: false }));
    return this.nextHand(game, now);
  }

  undo(game, now) {
    const number = now.lines.length;
    const { hand, text } = last(now.lines);
    const undo = () => this.write(game, { action: "undo", number, hand });
    const yes = button("wide", undo, "Yes, undo it");
    const no = button("wide", this.setting({ undoing: false }), "No, keep it");
    return [
      heading(`Undo hand ${number}?`),
      make("p", {}, text),
      make("div", { className: "options" }, yes, no),
    ];
  }

  nextHand(game, now) {
    const { steps } = this;
    const asked = last(steps) || game.menu;
    const options = asked.options.map((option) =>
      optionButton(game, now, option, () => this.choose(game, now, option)),
    );
    const other = steps.length
      ? button("rare", () => this.show(() => steps.pop()), "Back")
      : this.earlyEnd(game, now);
    const length = game.end.hands && now.counted < game.end.hands ? ` of ${game.end.hands}` : "";
    const progress = now.contenders.length
      ? "Deciding hand, for no points. "
      : `Hand ${(length ? now.counted : now.lines.length) + 1}${length}. `;
    const refused = !now.lines.length && !steps.length && game.refused;
    const again = refused && `${dashed(refused)} does not count. Enter the right score.`;
    return [
      again && make("p", { className: "notice warning" }, again),
      heading((steps.length ? "" : progress) + asked.question),
      make("div", { className: "options" }, options, other),
    ];
  }

  choose(game, now, option) {
    const { scored } = option;
    if (!scored) return this.show(() => this.steps.push(option));
    const number = now.lines.length + 1;
    const follows = now.lines.length ? last(now.lines).hand : undefined;
    this.write(game, { action: "hand", number, hand: scored.hand, follows, scored });
  }

  earlyEnd(game, now) {
    const type = this.setting({ typingScore: true });
    if (!now.lines.length) return button("rare whole", type, "Enter only the final score");
    if (!this.table.timeIsUp(game) || now.contenders.length) return null;
    const stop = (winner) => () => this.write(game, { action: "time", score: now.score, winner });
    const level = leaders(now.score);
    if (!game.end.decidingHand || level.length === 1)
      return button("whole", stop(), `Time is up: end at ${dashed(now.score)}`);
    return level.map((side) =>
      button("whole", stop(side), `Time is up: ${game.sides[side]} won the deciding hand`),
    );
  }

  ending(game, now) {
    const withdraw = () => this.write(game, { action: "withdraw", score: now.score });
    const isOwn = now.settled && now.settled.own && !this.table.state.closed;
    return [
      heading(now.finished ? outcome(game, now) : "Play has finished"),
      this.whatNext(game),
      isOwn && make("p", {}, button("", withdraw, "Take this score back")),
    ];
  }

  whatNext(game) {
    const { state, knownGames } = this.table;
    const next = knownGames.find((other) => other !== game && !this.table.tally(other).finished);
    const rematch = () => this.write(game, { action: "rematch" });
    if (next)
      return button("primary", () => this.turnTo(next.id), `On to ${next.title.toLowerCase()}`);
    if (state.current !== game.id || state.onward) return null;
    if (state.closed) return make("p", {}, "That is the end. Thank you for scoring.");
    if (state.casual) return button("primary", rematch, "Rematch");
    if (game.isLast) return make("p", {}, "That was the last game. Thank you for scoring.");
    const words = "When the next round is drawn, it will appear here, with where each of you goes.";
    return make("p", {}, words);
  }

  played(now) {
    if (!now.lines.length) return [];
    const fixed =
      now.settled || this.table.state.closed || last(now.lines).hand.outcome === "penalty";
    const undo =
      !(fixed || this.undoing) &&
      button("", this.setting({ undoing: true }), `Undo hand ${now.lines.length}`);
    return [
      make("div", { className: "titled" }, make("h2", {}, "Hands so far"), undo),
      handsSoFar(now.lines),
    ];
  }

  dealing(game, now) {
    if (now.finished || now.offered || this.typingScore) return [];
    const seats = game.names.length;
    const firstSeat = (dealer) => (((dealer - now.deals) % seats) + seats) % seats;
    const parts = dealerChoice(game, now, (dealer) =>
      this.write(game, { action: "dealer", seat: firstSeat(dealer) }),
    );
    if (game.secondsLeft === null) return parts;
    const clock = make("span", { className: "clock" });
    const ends = this.table.receivedAt / 1000 + game.secondsLeft;
    Object.assign(clock.dataset, { ends, local: "" });
    return [...parts, clock];
  }
}

function outcome(game, { score, settled, contenders }) {
  if (settled && settled.text && !settled.own && !game.confirms)
    return `Settled: ${settled.text.toLowerCase()}`;
  const ahead = leaders(score);
  if (ahead.length === 1) return `${game.sides[ahead[0]]} win`;
  // The server may not have heard yet who won a deciding hand.
  const here = settled ? settled.winner : contenders[0];
  const winner = game.sides[here] || game.sides[game.winner];
  if (!winner) return "A draw";
  return game.end.decidingHand ? `${winner} win the deciding hand` : `${winner} win`;
}
