// A final score as two numbers, for a table that keeps score with cards. The server judges it.
import { button, dashed, heading, make } from "./draw.js";
import { leaders } from "./tally.js";

// A phone's number pad has no minus.
function figure(label, required, inputMode = "numeric") {
  const box = make("input", {
    className: "figure",
    inputMode,
    pattern: "[−–\\-]?[0-9]{1,3}",
    required,
    autocomplete: "off",
  });
  return { box, field: make("label", { className: "field" }, make("span", {}, label), box) };
}

export function finalScoreForm(game, onSend, onBack) {
  const sides = game.sides.map((name) => figure(name, true, game.end.canFall ? "text" : "numeric"));
  const seats = game.asksLoners ? game.names.map((name) => figure(name, false)) : [];
  const typed = (figures) => figures.map(({ box }) => Number(box.value.replace(/[−–]/, "-")));
  const winner = make("select", { id: "winner" });
  const asked = make("label", { htmlFor: "winner" }, "Who won the deciding hand?");
  const deciding = make("p", { hidden: true }, asked, winner);
  const form = make(
    "form",
    { className: "final" },
    sides.map(({ field }) => field),
    game.end.decidingHand && deciding,
    seats.length > 0 &&
      make(
        "fieldset",
        {},
        make("legend", {}, "Loners made, if any"),
        seats.map(({ field }) => field),
      ),
    make(
      "div",
      { className: "options" },
      make("button", { className: "primary" }, "Send the score"),
      button("rare", onBack, "Back"),
    ),
  );
  for (const { box } of sides) {
    box.oninput = () => {
      const level = sides.every((side) => side.box.value) ? leaders(typed(sides)) : [];
      winner.required = Boolean(game.end.decidingHand) && level.length > 1;
      deciding.hidden = !winner.required;
      const names = level.map((side) => new Option(game.sides[side], side));
      winner.replaceChildren(new Option("Choose…", ""), ...names);
    };
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    const named = winner.required ? { winner: Number(winner.value) } : {};
    onSend({ action: "totals", score: typed(sides), loners: typed(seats), ...named });
  };
  return [heading("What was the final score?"), form];
}

// A score that does not count yet: the other side, or else the organiser, has the last word.
export function offeredScore(game, { score, winner, doubt }, send) {
  const again = button(
    "wide",
    () => send({ action: "withdraw", score }),
    doubt ? "Take it back" : "No, it is wrong",
  );
  if (doubt) {
    const told = make(
      "p",
      { className: "notice warning" },
      `${doubt} The organiser will look at it, unless you take it back.`,
    );
    return [
      heading(`${dashed(score)} does not count yet`),
      told,
      make("div", { className: "options" }, again),
    ];
  }
  const yes = button(
    "wide",
    () => send({ action: "confirm", score, winner }),
    "Yes, that is right",
  );
  const ask = make("p", {}, "Hand them this phone, or they can scan the table’s code.");
  return [
    heading("For the other side: is this right?"),
    game.sides[winner] && make("p", {}, `${game.sides[winner]} won the deciding hand.`),
    ask,
    make("div", { className: "options" }, yes, again),
  ];
}

export function whereToGo(places) {
  const rows = places.map(([name, place]) =>
    make("li", {}, make("span", {}, name), make("b", {}, place)),
  );
  return make(
    "section",
    { className: "card onward" },
    make("h2", {}, "Where to go next"),
    make("ul", { className: "listing" }, rows),
  );
}
