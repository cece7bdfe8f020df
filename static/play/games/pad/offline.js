// What lets a pad open again with no signal: a kept page, and the last that the server said.
const PREFIX = "upcard-said-";
const KEPT_MS = 2 * 24 * 60 * 60 * 1000;

// Browsers allow this only on a secure page.
export async function keepPage(worker) {
  if (!navigator.serviceWorker || navigator.serviceWorker.controller) return;
  await navigator.serviceWorker.register(worker);
  const { active } = await navigator.serviceWorker.ready;
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  active.postMessage([
    location.origin + location.pathname,
    ...files.filter((name) => name.includes("/static/")),
  ]);
}

// The page may be the kept one, and older than hands that have been acknowledged since.
export function latest(name, state) {
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      if (Date.now() - JSON.parse(localStorage.getItem(key)).receivedAt > KEPT_MS)
        localStorage.removeItem(key);
    }
    const said = JSON.parse(localStorage.getItem(PREFIX + name));
    if (said && said.state.at > state.at) return said;
  } catch {
    // With no storage, there is only the page.
  }
  return { state, receivedAt: Date.now(), pinned: null };
}

export function remember(name, said) {
  try {
    if (isSecureContext) localStorage.setItem(PREFIX + name, JSON.stringify(said));
  } catch {
    // The queue is what matters, and it has its own key.
  }
}
