// Shows what has become of each unsaved tap, on the row or form where it was made.
const ROW = "[data-name], li, form";
// Each tap keeps its element between refreshes, so that a screen reader announces it only once.
const notices = new Map();

const all = (selector) => [...document.querySelectorAll(selector)];
const idOf = (button) =>
  [button.getAttribute("formaction"), button.name, button.value, button.textContent].join();

function withLabel(box) {
  const [label] = box.labels;
  return label ? `${label.textContent.trim()} ${box.value}` : box.value;
}

// What is needed to name a tap, and to find its place again in a refreshed page.
export function describe(form, button) {
  const row = button.closest("[data-name]");
  const boxes = [...form.querySelectorAll("input[type=text], input[type=search]")];
  const typed = boxes
    .filter((box) => box.value)
    .map(boxes.length > 1 ? withLabel : (box) => box.value);
  const subject = row ? row.dataset.name : typed.join(", ");
  // What was typed says enough, unless there was a choice of buttons.
  const isOnlyButton = form.querySelectorAll("button:not([type=button])").length === 1;
  const action = subject && !row && isOnlyButton ? "" : button.textContent.trim();
  return {
    button: idOf(button),
    row: row ? row.dataset.name : "",
    label: [subject, action].filter(Boolean).join(": "),
  };
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function noticeFor(tap, { dismiss, answer }) {
  const isDelayed = tap.state === "delayed";
  const notice = element("div", { className: `notice tap ${isDelayed ? "warning" : "error"}` });
  notice.setAttribute("role", isDelayed ? "status" : "alert");
  const heading = element("b", { textContent: isDelayed ? "Not saved yet." : "Not saved." });
  const after = isDelayed ? `${tap.reason || ""} Still trying.` : tap.reason;
  notice.appendChild(element("p")).append(heading, ` ${tap.label}. ${after}`);
  const offer = (textContent, act) =>
    notice.append(element("button", { type: "button", textContent, onclick: () => act(tap) }));
  if (tap.state === "asked") {
    offer("Answer it", answer);
    offer("Cancel", dismiss);
  } else if (tap.state === "refused") {
    offer("OK", dismiss);
  }
  return notice;
}

// Its button may have gone since, and so may its whole row.
function place(notice, tap, button) {
  const row = button
    ? button.closest(ROW)
    : all("[data-name]").find((each) => each.dataset.name === tap.row);
  const parent = row || document.getElementById("messages");
  if (notice.parentNode !== parent) parent.append(notice);
}

export function showNotices(taps, actions) {
  const wording = (tap) => `${tap.state} ${tap.reason}`;
  for (const [tap, { notice, words }] of notices) {
    if (taps.includes(tap) && words === wording(tap)) continue;
    notice.remove();
    notices.delete(tap);
  }
  const buttons = all("[data-in-place] button");
  for (const button of buttons) button.classList.remove("pending");
  for (const tap of taps) {
    const button = buttons.find((each) => idOf(each) === tap.button);
    const isPending = tap.state === "sending" || tap.state === "delayed";
    if (button && tap.row && isPending) button.classList.add("pending");
    if (tap.state === "sending") continue;
    if (!notices.has(tap)) {
      notices.set(tap, { notice: noticeFor(tap, actions), words: wording(tap) });
    }
    place(notices.get(tap).notice, tap, button);
  }
}

// The refused tap's row may be far down the list, or hidden by a search for another name.
export function showRefusal() {
  const notice = document.querySelector(".tap.error");
  const finder = document.getElementById("finder");
  if (finder && notice.parentNode.hidden) {
    finder.value = notice.parentNode.dataset.name;
    finder.dispatchEvent(new Event("input"));
  }
  notice.scrollIntoView({ block: "center" });
  notice.querySelector("button").focus({ preventScroll: true });
}
