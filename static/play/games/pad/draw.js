// The pad's parts. Text goes in only as text, so a name is never read as markup.
import { leaders } from "./tally.js";

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export function button(className, onTap, ...children) {
  return make("button", { type: "button", className, onclick: () => onTap() }, ...children);
}

export function heading(text) {
  return make("h2", { tabIndex: -1 }, text);
}

export function dashed(score) {
  return score.join(score.some((points) => points < 0) ? " to " : "–").replace(/-/g, "−");
}

export function scores(game, now) {
  return game.sides.map((name, side) => {
    const barn =
      !now.finished && !now.offered && game.end.target && now.score[side] === game.end.target - 1;
    return make(
      "div",
      { className: `side-${side}` },
      make("span", {}, name),
      make("b", {}, dashed([now.score[side]])),
      barn && make("em", {}, "in the barn"),
    );
  });
}

// What a button's hand would give each side or, as a deciding hand, who would win by it.
function effect(game, now, { scored, short }) {
  if (now.contenders.length) {
    const [winner, ...level] = leaders(scored.points, now.contenders);
    return level.length ? "" : `${game.sides[winner]} win`;
  }
  if (short) return dashed(scored.points);
  const gains = scored.points.flatMap((points, scorers) =>
    points ? [`${points > 0 ? "+" : "−"}${Math.abs(points)} ${game.sides[scorers]}`] : [],
  );
  return gains.join(", ");
}

export function optionButton(game, now, option, onTap) {
  const side = option.seat === null ? "" : `side-${option.seat % game.sides.length}`;
  const told = option.scored && effect(game, now, option);
  const worth = told && make("small", {}, told);
  const kind = option.rare ? "rare" : option.short ? "short" : option.seat === null ? "wide" : "";
  return button(`${side} ${kind}`, onTap, make("span", {}, option.label), worth);
}

export function dealerChoice(game, now, onChoose) {
  const names = game.names.map((name, seat) => new Option(name, seat, false, seat === now.dealer));
  const ask = now.dealer === null && new Option("Who deals?", "", true, true);
  const select = make("select", { id: "dealer" }, ask, names);
  select.onchange = () => select.value && onChoose(Number(select.value));
  const bidder =
    now.dealer !== null && game.names[(now.dealer + game.bidsFirst) % game.names.length];
  return [
    make("label", { htmlFor: "dealer" }, "Dealer"),
    select,
    bidder && make("span", { className: "hint" }, `${bidder} bids first`),
  ];
}

export function handsSoFar(lines) {
  const rows = lines.map((line, index) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, index + 1),
      make("td", {}, line.text),
      make("td", { className: "score" }, line.score ? dashed(line.score) : "not counted"),
    ),
  );
  return make("table", { className: "hands" }, make("tbody", {}, rows.reverse()));
}
