// Pages through the slides by the clock, so that a live update does not send it back to the first.
(() => {
  const SLIDE_MS = 10000;

  function show() {
    const slides = document.querySelectorAll(".slide");
    const current = Math.floor(Date.now() / SLIDE_MS) % slides.length;
    slides.forEach((slide, index) => (slide.hidden = index !== current));
  }

  document.addEventListener("refreshed", show);
  document.addEventListener("click", ({ target }) => {
    if (!("fullScreen" in target.dataset)) return;
    const page = document.documentElement;
    const fill = page.requestFullscreen || page.webkitRequestFullscreen;
    if (fill) fill.call(page);
  });
  setInterval(show, 500);
  show();
})();
