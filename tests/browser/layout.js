// Measures every line of text on the page, and returns a sentence for each that cannot be read.
(smallest) => {
  const SLACK = 1.5; // px, for rounding
  const faults = [];
  const quoted = (node) => JSON.stringify(node.data.trim().slice(0, 40));

  function* textNodes() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const shown = node.parentElement.checkVisibility({ visibilityProperty: true });
      if (node.data.trim() && shown && !node.parentElement.closest(".unseen, select, textarea")) {
        yield node;
      }
    }
  }

  // The boxes that hide what sticks out of them. One that scrolls hides nothing for good.
  function surroundings(element) {
    const found = { frames: [], scroller: null, floats: false };
    for (let each = element; each !== document.documentElement; each = each.parentElement) {
      const { overflowX, position } = getComputedStyle(each);
      if (["sticky", "fixed"].includes(position)) found.floats = true;
      if (found.scroller) continue;
      if (["auto", "scroll"].includes(overflowX)) found.scroller = each;
      else if (overflowX !== "visible") found.frames.push(each.getBoundingClientRect());
    }
    return found;
  }

  // A font's box is taller than its letters, so close lines touch without harm.
  function inked({ left, right, top, bottom, height }) {
    return { left, right, top: top + height / 5, bottom: bottom - height / 5 };
  }

  const within = (line, frame) =>
    line.left > frame.left - SLACK &&
    line.right < frame.right + SLACK &&
    line.top > frame.top - SLACK &&
    line.bottom < frame.bottom + SLACK;
  const page = { left: -scrollX, right: innerWidth - scrollX, top: -scrollY, bottom: Infinity };

  // A longer word, or an address, may have no room to stay whole.
  const ORDINARY = /(?<=^|[\s(“-])[\p{L}’']{2,12}(?=[.,:;?!)”]*(\s|$)|-)/gu;
  function* splitWords(node) {
    if (node.parentElement.closest("code, .address")) return;
    const range = document.createRange();
    for (const { 0: word, index } of node.data.matchAll(ORDINARY)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const pieces = [...range.getClientRects()].filter(({ width }) => width > SLACK);
      if (pieces.some(({ top }) => Math.abs(top - pieces[0].top) > SLACK)) yield word;
    }
  }

  const lines = [];
  for (const node of textNodes()) {
    const { frames, scroller, floats } = surroundings(node.parentElement);
    const range = document.createRange();
    range.selectNodeContents(node);
    const own = [...range.getClientRects()].filter(({ width }) => width > SLACK).map(inked);
    const limits = scroller ? frames : [...frames, page];
    if (own.some((line) => limits.some((frame) => !within(line, frame)))) {
      faults.push(`${quoted(node)} is cut off`);
    }
    for (const word of own.length > 1 ? splitWords(node) : []) {
      faults.push(`"${word}" is split in ${quoted(node)}`);
    }
    if (Number.parseFloat(getComputedStyle(node.parentElement).fontSize) < smallest) {
      faults.push(`${quoted(node)} is under ${smallest} px`);
    }
    if (!floats) lines.push(...own.map((line) => ({ ...line, node, scroller })));
  }

  lines.sort((a, b) => a.top - b.top);
  lines.forEach((line, index) => {
    for (let next = index + 1; lines[next] && lines[next].top < line.bottom - SLACK; next++) {
      const other = lines[next];
      const across = Math.min(line.right, other.right) - Math.max(line.left, other.left);
      if (across > SLACK && other.node !== line.node && other.scroller === line.scroller) {
        faults.push(`${quoted(line.node)} overlaps ${quoted(other.node)}`);
      }
    }
  });

  if (document.documentElement.scrollWidth > innerWidth) faults.push("The page scrolls sideways");
  return [...new Set(faults)];
};
