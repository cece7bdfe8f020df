// What script adds to every page: clocks, finding a name, confirmations and focus.
(() => {
  // How long a clock says so, before it shows the break.
  const TIME_IS_UP_SECONDS = 5;
  let serverAheadMs = 0;

  const finder = document.getElementById("finder");

  // Missing before iOS 14 and Chromium 86. Every other script runs after this one.
  if (!Element.prototype.replaceChildren) {
    Element.prototype.replaceChildren = function (...children) {
      this.textContent = "";
      this.append(...children);
    };
  }

  // A search ignores case, accents, spaces and punctuation.
  function searchKey(text) {
    return text
      .normalize("NFD")
      .replace(/[\p{M}\p{P}\s]/gu, "")
      .toLowerCase();
  }

  // A Date header is rounded down to the second.
  function setServerTime(time) {
    serverAheadMs = time + 500 - Date.now() || 0;
  }

  function serverTime() {
    return Date.now() + serverAheadMs;
  }

  // For the other scripts. This one is no module, as a saved site opened from disk cannot load one.
  window.upcard = { searchKey, setServerTime, serverTime, stayAwake };

  // Sending one form must not throw away what was typed in its neighbours.
  const DRAFT = `upcard-draft-${location.pathname}`;
  const TYPED_IN = "input[type=text], input[type=date], textarea";
  const boxes = () =>
    [...document.querySelectorAll(TYPED_IN)].filter((box) => box.closest("form[method=post]"));

  function keepNeighbours(sent) {
    const typed = boxes().filter(
      (box) => box.form !== sent && box.id && box.value !== box.defaultValue,
    );
    const draft = typed.map(({ id, value, defaultValue }) => ({ id, value, defaultValue }));
    if (draft.length) sessionStorage.setItem(DRAFT, JSON.stringify(draft));
  }

  function restoreNeighbours() {
    for (const { id, value, defaultValue } of JSON.parse(sessionStorage.getItem(DRAFT)) || []) {
      const box = document.getElementById(id);
      if (!box || box.value !== defaultValue) continue;
      box.value = value;
      const folded = box.closest("details");
      if (folded) folded.open = true;
    }
    sessionStorage.removeItem(DRAFT);
  }

  // In a form of several parts, Enter presses the button of the part that it was typed in.
  document.addEventListener("keydown", (event) => {
    const part =
      event.key === "Enter" &&
      event.target.matches("input") &&
      event.target.closest("form details");
    const button = part && part.querySelector(part.matches(".sentence") ? "button" : "[name=form]");
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  // Closing a sentence puts its fields back, so that nothing is sent that the page does not say.
  function putBack(sentence) {
    for (const control of sentence.querySelectorAll("input, textarea, option")) {
      if (control.matches("option")) control.selected = control.defaultSelected;
      else if (control.matches("[type=checkbox], [type=radio]"))
        control.checked = control.defaultChecked;
      else control.value = control.defaultValue;
    }
  }
  document.addEventListener(
    "toggle",
    ({ target }) => target.matches(".sentence:not([open])") && putBack(target),
    true,
  );

  // Only a secure page may. The lock is lost whenever the tab is hidden, and Safari may want a tap.
  function stayAwake() {
    let held = false;
    function ask() {
      if (held || document.hidden) return;
      held = true;
      const lost = () => (held = false);
      navigator.wakeLock
        .request("screen")
        .then((lock) => lock.addEventListener("release", lost), lost);
    }
    document.addEventListener("visibilitychange", ask);
    document.addEventListener("click", ask);
    ask();
  }

  const inMinutes = (seconds) =>
    `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

  function clockText({ ends, breakEnds, countdown, local }) {
    const now = (local === undefined ? serverTime() : Date.now()) / 1000;
    const [left, breakLeft] = [Math.ceil(ends - now), Math.ceil(breakEnds - now)];
    if (countdown !== undefined) {
      if (left <= 0) return "now";
      return left < 60 ? `in ${left} s` : `in ${inMinutes(left)}`;
    }
    if (left > 0) return `${inMinutes(left)} left`;
    if (!breakEnds || left > -TIME_IS_UP_SECONDS) return "Time is up";
    return breakLeft > 0 ? `Break: ${inMinutes(breakLeft)}` : "The break is over";
  }

  function showClocks() {
    for (const clock of document.querySelectorAll("[data-ends]")) {
      clock.textContent = clockText(clock.dataset);
    }
  }

  function findName() {
    const wanted = finder ? searchKey(finder.value) : "";
    for (const row of document.querySelectorAll("[data-name]")) {
      row.hidden = wanted
        ? !searchKey(row.dataset.name).includes(wanted)
        : "onlyIfSought" in row.dataset;
    }
    const said = document.getElementById("found-none");
    const none = wanted && !document.querySelector("[data-name]:not([hidden])");
    if (said) said.textContent = none ? "No name here has those letters. Try fewer." : "";
  }

  // A browser hides the server's refusal of a file that it has not finished sending.
  document.addEventListener("change", ({ target }) => {
    const most = target.dataset.most;
    const words = `This file is too large. The most is ${Math.floor(most / 1e6)} MB.`;
    if (most)
      target.setCustomValidity([...target.files].some(({ size }) => size > most) ? words : "");
    // A chosen file cannot be kept while a neighbouring form is sent.
    const form = target.closest("[data-sends-itself]");
    if (form && target.value) form.querySelector("button").click();
  });
  if (finder) {
    finder.addEventListener("input", findName);
    // On a phone, the keyboard would cover what is found.
    finder.addEventListener(
      "focus",
      () => matchMedia("(max-width: 36rem)").matches && finder.scrollIntoView(),
    );
    // At the door, Enter would add the few letters of a search as a new player.
    finder.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    // After a tap, the next name can be typed straight over the last.
    document.addEventListener("queued", () => (finder.value ? finder.select() : findName()));
  }
  const showScripted = () =>
    document.querySelectorAll("[data-needs-script]").forEach((part) => (part.hidden = false));
  // While capturing, as the screen measures its clock when the same event reaches it.
  document.addEventListener("refreshed", showClocks, true);
  document.addEventListener("refreshed", findName);
  document.addEventListener("refreshed", showScripted);
  showScripted();

  // Before iOS 15.4, a submit event does not say which button sent it. Enter clicks one too.
  let lastPressed = null;
  document.addEventListener("click", ({ target }) => (lastPressed = target.closest("button")));
  document.addEventListener("submit", (event) => {
    const button = lastPressed && lastPressed.form === event.target ? lastPressed : null;
    const question = (button && button.dataset.confirm) || event.target.dataset.confirm;
    // tap-queue.js cancels this if it sends the form itself, or if the user decides to stay.
    const options = { bubbles: true, cancelable: true, detail: button };
    const submitting = new CustomEvent("submitting", options);
    if (question && !confirm(question)) event.preventDefault();
    else if (!event.target.dispatchEvent(submitting)) event.preventDefault();
    else keepNeighbours(event.target);
  });
  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-print]")) print();
    if (event.target.matches("[data-copy]")) copyWordsBefore(event.target);
  });

  // Plain http has no navigator.clipboard.
  function copyWordsBefore(button) {
    getSelection().selectAllChildren(button.previousElementSibling);
    button.textContent = document.execCommand("copy") ? "Copied" : "Now copy the selected words";
  }

  const linkedTo = document.getElementById(location.hash.slice(1));
  if (linkedTo && linkedTo.matches("details")) linkedTo.open = true;

  const zone = document.querySelector("[data-guess-zone]");
  if (zone) {
    zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (!zone.value) zone.value = "UTC";
    const isOwnPage = (zone.dataset.reloadIn || "").split(" ").includes(zone.value);
    if (isOwnPage) location.replace(`?time_zone=${zone.value}`);
  }
  const first =
    document.querySelector("[aria-invalid]:not([type=hidden])") ||
    document.querySelector("[data-focus] input:not([type=hidden])");
  if (first) first.focus();
  if (first && first.select) first.select();

  showClocks();
  setInterval(showClocks, 500);
  if (navigator.wakeLock && document.body.matches(".pad, .screen")) stayAwake();
  if (boxes().length) restoreNeighbours();
})();
