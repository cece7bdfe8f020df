// Scrolls each table to both ends, and returns a sentence for each thing that it hides.
() => {
  const SLACK = 1.5; // px, for rounding
  const LEAST_GAP = 36; // px, for one figure to be read between the pinned columns
  const faults = [];
  const quoted = (cell) => JSON.stringify(cell.textContent.trim().slice(0, 40));
  const edges = (element) => element.getBoundingClientRect();

  function checkRow(row, box) {
    const cells = [...row.querySelectorAll(".rank, .name, .standings tr > :last-child")];
    let taken = Math.max(edges(box).left, 0);
    const end = Math.min(edges(box).right, innerWidth);
    for (const cell of cells) {
      const { left, right, width } = edges(cell);
      if (!width || left < taken - SLACK || right > end + SLACK) {
        faults.push(`${quoted(cell)} is out of view`);
      } else taken = right;
    }
    return cells.reduce((gap, cell) => gap - edges(cell).width, box.clientWidth);
  }

  for (const table of document.querySelectorAll("table")) {
    if (!table.checkVisibility()) continue;
    const box = table.parentElement;
    const scrolls =
      getComputedStyle(box).overflowX === "auto" && box.scrollWidth > box.clientWidth + SLACK;
    const signed = Number.parseFloat(getComputedStyle(box, "::before").paddingBottom) > 10;
    if (scrolls && !signed) faults.push("A table scrolls with no sign of it");
    if (signed && box.scrollWidth <= box.clientWidth) faults.push("A table that fits says to scroll");
    for (const position of [box.scrollWidth, 0]) {
      box.scrollLeft = position;
      const gaps = [...table.rows].map((row) => checkRow(row, box));
      if (scrolls && gaps[0] < LEAST_GAP) faults.push("A table has no room to scroll in");
    }
  }
  return [...new Set(faults)];
};
