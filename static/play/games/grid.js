// The grid of cards, by keyboard. Whether a game can end so is for the server to say.
(() => {
  const form = document.getElementById("cards");
  const finder = document.getElementById("finder");
  if (!form) return;
  const boxesIn = (part) => [...part.querySelectorAll("tr:not([hidden]) [data-partners]")];

  function goTo(box) {
    if (box) box.focus();
    if (box && box.select) box.select();
  }

  function neighbour(box, step) {
    const column = box.parentElement.cellIndex;
    const own = boxesIn(form).filter((other) => other.parentElement.cellIndex === column);
    return own[own.indexOf(box) + step];
  }

  // With a stack of cards in any order: a few letters, Enter, the figures, and back to the search.
  function next(box) {
    const boxes = boxesIn(form);
    const after = boxes[boxes.indexOf(box) + 1];
    const endsRow = !after || after.closest("tr") !== box.closest("tr");
    return endsRow && finder.value ? finder : after || form.querySelector("button");
  }

  function comparePartners(box) {
    const side = box.dataset.partners;
    const both = side ? [...form.querySelectorAll(`[data-partners="${side}"]`)] : [];
    const filled = both.filter((each) => each.value.trim());
    const differ =
      new Set(filled.map((each) => parseInt(each.value.replace(/[−–]/, "-"), 10))).size > 1;
    both.forEach((each) =>
      differ ? each.setAttribute("aria-invalid", "true") : each.removeAttribute("aria-invalid"),
    );
    const told = filled.map((each) => `${each.closest("tr").dataset.name} has ${each.value}`);
    if (differ)
      document.getElementById("disagreement").textContent = `Partners differ: ${told.join(", ")}.`;
    else if (!form.querySelector("[aria-invalid]"))
      document.getElementById("disagreement").textContent = "";
  }

  form.addEventListener("keydown", (event) => {
    const box = event.target;
    const moves = {
      Enter: () => next(box),
      ArrowDown: () => neighbour(box, 1),
      ArrowUp: () => neighbour(box, -1),
    };
    if (!(box.matches("[data-partners]") && event.key in moves)) return;
    event.preventDefault();
    goTo(moves[event.key]());
  });
  finder.addEventListener("keydown", (event) => event.key === "Enter" && goTo(boxesIn(form)[0]));
  form.addEventListener("change", (event) => comparePartners(event.target));

  let unsaved = false;
  form.addEventListener("input", () => (unsaved = true));
  form.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => {
    if (!unsaved) return;
    event.preventDefault();
    event.returnValue = true; // what Chromium went by before 119
  });
})();
