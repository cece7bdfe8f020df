// Remembers whose phone this is, for each club, so that a name is picked only once.
(() => {
  const { club, me } = document.currentScript.dataset;
  const KEY = `upcard-me-${club}`;

  function goToMyNight() {
    const known = localStorage.getItem(KEY);
    const own = [...document.querySelectorAll("a[data-name]")].find(
      (link) => link.dataset.name === known,
    );
    if (own) location.replace(own.href);
  }

  if (me) return localStorage.setItem(KEY, me);
  if (location.hash === "#someone-else") localStorage.removeItem(KEY);
  document.addEventListener("refreshed", goToMyNight);
  goToMyNight();
})();
