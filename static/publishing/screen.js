// The room's screen. Names are never cut or shrunk: a slide is split into as many pages as it needs.
(() => {
  const PAGE_MS = 10000;
  const MOST_ON_A_PAGE = 36;
  const live = document.querySelector("[data-live]");
  const isLargeEnough = matchMedia("(min-width: 640px) and (min-height: 360px)");

  let pages = [];
  let room = "";
  let scene = null;
  let sceneBegan = 0;
  // One that was there from the start is only offered, so that this screen can still be opened.
  let sequelKnown = Boolean(document.querySelector("[data-sequel]"));

  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  function showOnly(elements, wanted) {
    for (const element of elements) element.hidden = !wanted.includes(element);
  }

  // Shows `offered` alone, and returns as many of them as are inside the slide's frame.
  function fitting(slide, offered) {
    showOnly(all("[data-row]", slide), offered);
    const frame = slide.querySelector(".frame").getBoundingClientRect();
    const outside = offered.findIndex((row) => {
      const { right, bottom } = row.getBoundingClientRect();
      return right > frame.right + 1 || bottom > frame.bottom + 1;
    });
    return outside < 0 ? offered : offered.slice(0, outside);
  }

  function inLots(slide, rows, most) {
    const lots = [];
    for (let done = 0; done < rows.length; done += lots[lots.length - 1].length) {
      const fitted = fitting(slide, rows.slice(done, done + most));
      lots.push(fitted.length ? fitted : [rows[done]]);
    }
    return lots;
  }

  // The number of columns that holds most rows without breaking a word, and the fewest if equal.
  function bestColumns(slide, rows) {
    let best = { columns: 1, held: 0 };
    for (const columns of [1, 2, 3]) {
      slide.dataset.columns = columns;
      showOnly(rows, rows);
      if (columns > 1 && breaksAWord(slide)) break;
      const held = fitting(slide, rows.slice(0, MOST_ON_A_PAGE)).length;
      if (held > best.held) best = { columns, held };
    }
    return best.columns;
  }

  function breaksAWord(slide) {
    slide.classList.add("unbroken");
    const broken = all("[data-row] span, [data-row] div", slide).some(
      (box) => box.scrollWidth > box.clientWidth + 1 && !box.matches(".unseen"),
    );
    slide.classList.remove("unbroken");
    return broken;
  }

  // A few rows are shown large. Many are shared out evenly, so that no page has a stray one.
  function split(slide) {
    const rows = all("[data-row]", slide);
    if (!rows.length) return [rows];
    slide.classList.add("roomy");
    for (const columns of rows.length > MOST_ON_A_PAGE ? [] : [1, 2]) {
      slide.dataset.columns = columns;
      if (fitting(slide, rows).length === rows.length && !breaksAWord(slide)) return [rows];
    }
    slide.classList.remove("roomy");
    slide.dataset.columns = bestColumns(slide, rows);
    const full = inLots(slide, rows, MOST_ON_A_PAGE);
    const even = inLots(slide, rows, Math.ceil(rows.length / full.length));
    return even.length > full.length ? full : even;
  }

  function measure() {
    const slides = all(".slide");
    document.documentElement.classList.toggle("paged", isLargeEnough.matches);
    room = roomNow();
    pages = [];
    for (const slide of isLargeEnough.matches ? slides : []) {
      showOnly(slides, [slide]);
      slide.classList.add("measuring");
      const lots = split(slide);
      slide.classList.remove("measuring");
      lots.forEach((rows, index) => {
        const label = lots.length > 1 ? `${index + 1} of ${lots.length}` : "";
        pages.push({ slide, rows, label });
      });
    }
    if (!pages.length) for (const each of all(".slide, [data-row]")) each.hidden = false;
  }

  const roomNow = () => `${innerWidth} ${innerHeight} ${live.clientHeight}`;
  const turnsSoFar = () => Math.floor(Math.abs(Date.now() - sceneBegan) / PAGE_MS);

  // By the clock, so that a new score does not send it back to the first page.
  function turn() {
    if (room !== roomNow()) measure();
    if (!pages.length) return;
    const { slide, rows, label } = pages[turnsSoFar() % pages.length];
    showOnly(all(".slide"), [slide]);
    showOnly(all("[data-row]", slide), rows);
    slide.querySelector("[data-page]").textContent = label;
  }

  function refreshed() {
    const sequel = document.querySelector("[data-sequel]");
    if (sequel && !sequelKnown) location.assign(sequel.href);
    sequelKnown = Boolean(sequel);
    const slides = document.querySelector("[data-scene]");
    if (slides && slides.dataset.scene !== scene) {
      scene = slides.dataset.scene;
      sceneBegan = Date.now();
    }
    measure();
    turn();
  }

  document.querySelector("[data-full-screen]").addEventListener("click", () => {
    const page = document.documentElement;
    const fill = page.requestFullscreen || page.webkitRequestFullscreen;
    if (fill) fill.call(page);
  });
  if (!live) return;
  document.addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: pages.length - 1 }[key];
    if (!step || !pages.length) return;
    sceneBegan = Date.now() - ((turnsSoFar() + step) % pages.length) * PAGE_MS;
    turn();
  });
  document.addEventListener("refreshed", refreshed);
  setInterval(turn, 250);
  refreshed();
})();
