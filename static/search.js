// Gives each long list of choices a box to search it with.
(() => {
  const LONG = 20;
  const { searchKey } = window.upcard;

  function searchBox(list, narrow) {
    const box = document.createElement("input");
    Object.assign(box, {
      type: "search",
      className: "search",
      autocomplete: "off",
      placeholder: "Type to search",
    });
    box.setAttribute("aria-label", "Type to search");
    box.oninput = () =>
      narrow((choice) => searchKey(choice.textContent).includes(searchKey(box.value)), box.value);
    box.onkeydown = (event) => {
      if (event.key === "Enter") event.preventDefault();
    };
    list.before(box);
  }

  for (const select of document.querySelectorAll("select")) {
    const options = [...select.options];
    if (options.length <= LONG || select.querySelector("optgroup")) continue;
    // Safari shows hidden options, so those that do not match are taken out.
    searchBox(select, (matches, typed) => {
      const chosen = select.value;
      const found = options.filter((option) => matches(option) && (option.value || !typed));
      select.replaceChildren(...(found.length ? found : options));
      select.value = chosen;
      if (select.selectedIndex < 0) select.selectedIndex = 0;
    });
  }

  for (const list of document.querySelectorAll("div.ticks")) {
    const ticks = [...list.children];
    if (!list.querySelector("[type=checkbox]")) continue;
    const foot = Object.assign(document.createElement("p"), { className: "actions ticked" });
    const count = Object.assign(document.createElement("span"), { className: "hint" });
    const all = document.createElement("button");
    Object.assign(all, { type: "button", className: "small", textContent: "Tick all" });
    const recount = () => {
      all.hidden = list.hidden = ticks.every((tick) => tick.hidden);
      const ticked = list.querySelectorAll(":checked").length;
      count.textContent = `${list.hidden ? "No name fits that. " : ""}${ticked} ticked.`;
    };
    all.onclick = () => {
      for (const box of list.querySelectorAll(":scope > :not([hidden]) input")) box.checked = true;
      recount();
    };
    if (ticks.length > LONG) {
      searchBox(list, (matches) => {
        for (const tick of ticks) tick.hidden = !matches(tick);
        recount();
      });
    }
    list.onchange = recount;
    foot.append(all, count);
    list.after(foot);
    recount();
  }
})();
