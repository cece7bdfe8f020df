// Keeps a page's live region up to date, and shows a banner while it cannot.
const POLL_MS = 1500;
const TIMEOUT_MS = 10000;
const FAILURES_BEFORE_BANNER = 2;
export const NO_CONNECTION = "No connection";

export const region = document.querySelector("[data-live]");
const banner = document.getElementById("out-of-touch");
let failedPolls = 0;
let trouble = "";
let taps = { pending: 0, delayed: false, refused: 0 };

// Resolves to the response and its parsed page, or to null if no whole answer came in time.
export async function fetchPage(address, options) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(address, { ...options, signal: timeout.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // Guest Wi-Fi may answer any address with its own sign-in page.
    if (response.ok && !page.querySelector("[data-live], #messages")) return null;
    return { response, page };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export function swap(fresh) {
  const controls = () => [...region.querySelectorAll("a, button, summary")];
  const sameness = (control) =>
    control.getAttribute("href") || control.value || control.textContent;
  const focused = controls().find((control) => control === document.activeElement);
  // By its summary without its figures, as a count in it may change, and others come and go.
  const folds = () => [...region.querySelectorAll("details")];
  const nameOf = (details) => details.firstElementChild.textContent.replace(/\d+|s\b/g, "").trim();
  const namesakes = (details) => folds().filter((other) => nameOf(other) === nameOf(details));
  const keyOf = (details) => `${nameOf(details)} ${namesakes(details).indexOf(details)}`;
  const open = new Map(folds().map((details) => [keyOf(details), details.open]));
  const scrolled = [...region.querySelectorAll(".wide")].map((table) => table.scrollLeft);
  region.dataset.live = fresh.dataset.live;
  region.replaceChildren(...fresh.childNodes);
  for (const details of folds()) {
    if (open.has(keyOf(details))) details.open = open.get(keyOf(details));
  }
  region.querySelectorAll(".wide").forEach((table, n) => (table.scrollLeft = scrolled[n] || 0));
  region.dispatchEvent(new Event("refreshed", { bubbles: true }));
  const successor =
    focused && controls().find((control) => sameness(control) === sameness(focused));
  if (successor) successor.focus({ preventScroll: true });
}

// Says why the page may be out of date. An empty string means that it is in touch again.
export function reportTrouble(words) {
  trouble = words;
  if (!words) failedPolls = 0;
  showBanner();
}

export function reportTaps(counts) {
  taps = counts;
  showBanner();
}

function showBanner() {
  const counted = (count, one, many) => (count === 1 ? `1 tap ${one}` : `${count} taps ${many}`);
  const sentences = [];
  if (taps.delayed) {
    if (trouble) sentences.push(`${trouble}.`);
    sentences.push(`${counted(taps.pending, "is", "are")} not saved yet. Keep this page open.`);
  } else if (trouble) {
    sentences.push(`${trouble}, so this may be out of date. Still trying.`);
  }
  if (taps.refused) sentences.push(`${counted(taps.refused, "was", "were")} not saved.`);
  const status = banner.querySelector("[role=status]");
  const words = sentences.join(" ");
  banner.hidden = !words;
  banner.querySelector("button").hidden = !taps.refused;
  // A screen reader would read the same words out again.
  if (status.textContent !== words) status.textContent = words;
}

// A phone's keyboard covers the foot of the page without making the page any shorter.
function keepBannerAboveKeyboard({ target: visible }) {
  const covered = document.documentElement.clientHeight - visible.height - visible.offsetTop;
  banner.style.bottom = `${Math.max(0, covered)}px`;
}

function reload() {
  if (!taps.pending) location.reload();
}

// It must not go on showing what is no longer public. It comes back if the page does.
function withdraw() {
  const notice = document.createElement("p");
  notice.className = "notice warning";
  notice.textContent = "This page is private now, or has been removed.";
  region.dataset.live = '"gone"';
  region.replaceChildren(notice);
  region.dispatchEvent(new Event("withdrawn", { bubbles: true }));
}

// Resolves to what went wrong, or to an empty string.
async function poll() {
  const asked = region.dataset.live;
  const options = { headers: { "If-None-Match": asked }, cache: "no-store" };
  const answer = await fetchPage(location.href, options);
  if (!answer) return NO_CONNECTION;
  const { response, page } = answer;
  if (response.status >= 400 && response.status !== 404) return "Upcard is having trouble";
  window.upcard.setServerTime(Date.parse(response.headers.get("Date")));
  const fresh = page.querySelector("[data-live]");
  if (response.redirected || (fresh || page).querySelector("[data-reload]")) reload();
  else if (response.status === 404) withdraw();
  else if (fresh && region.dataset.live === asked) swap(fresh);
  return "";
}

async function keepLive() {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    if (document.hidden) continue;
    const failure = await poll();
    if (failure) failedPolls += 1;
    if (!failure || failedPolls >= FAILURES_BEFORE_BANNER) reportTrouble(failure);
  }
}

// Only a page with such a form loads the queue, which keeps the public pages light.
function loadTapQueue() {
  if (!document.querySelector("[data-in-place]")) return;
  document.removeEventListener("refreshed", loadTapQueue);
  const src = document.querySelector("[data-tap-queue]").dataset.tapQueue;
  document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
}

if (region) {
  keepLive();
  document.addEventListener("refreshed", loadTapQueue);
  loadTapQueue();
}
if (window.visualViewport) {
  window.visualViewport.addEventListener("resize", keepBannerAboveKeyboard);
  window.visualViewport.addEventListener("scroll", keepBannerAboveKeyboard);
}
