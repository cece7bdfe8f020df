// Collects cards in the order tapped. The ruling is the server's.
const form = document.getElementById("question");
const buttons = [...form.querySelectorAll("[data-card]")];
let cards = form.elements.cards.value.split(" ").filter(Boolean);

function prompts() {
  if (form.elements.question.value === "renege") {
    return [
      "Tap the card that was led.",
      "Tap the card played to it.",
      "Tap a card that the player kept back.",
    ];
  }
  return [
    "Tap the card that was led.",
    ...Array(form.dataset.seats - 1).fill("Tap the next card played."),
  ];
}

function draw() {
  cards = cards.slice(0, prompts().length);
  form.elements.cards.value = cards.join(" ");
  document.getElementById("prompt").textContent =
    prompts()[cards.length] || "That is all the cards.";
  for (const button of buttons) {
    const place = cards.indexOf(button.dataset.card) + 1;
    button.setAttribute("aria-pressed", place > 0);
    button.dataset.place = place;
  }
}

form.addEventListener("click", ({ target }) => {
  const { card } = target.dataset;
  if (card)
    cards = cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card];
  if (target.id === "clear") cards = [];
  draw();
});
draw();
