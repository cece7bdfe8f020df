// The second half of a double tap would land on the next question's button, and record a hand.
const SETTLING_MS = 350;
const FINGER_PX = 48;

function repeats(first, second) {
  return (
    second.at - first.at < SETTLING_MS &&
    Math.hypot(second.x - first.x, second.y - first.y) < FINGER_PX
  );
}

// A quick tap somewhere else is a practised scorer's, and counts.
export function ignoreDoubleTaps() {
  let touch = null; // where and when the finger came down for the click that is to come
  let tapped = null; // the last tap on a button, timed from when it changed the buttons

  function noteTouch({ changedTouches, timeStamp }) {
    touch = { x: changedTouches[0].clientX, y: changedTouches[0].clientY, at: timeStamp };
  }

  function judgeClick(event) {
    const onButton = event.target.closest("button");
    // A mouse counts its own clicks, but on iOS `detail` is always 1.
    const doubled = (onButton && event.detail > 1) || (tapped && touch && repeats(tapped, touch));
    tapped = touch && (onButton || doubled) ? { ...touch, at: event.timeStamp } : null;
    touch = null;
    if (!doubled) return;
    event.preventDefault();
    event.stopPropagation();
  }

  document.addEventListener("touchstart", noteTouch, { passive: true });
  document.addEventListener("click", judgeClick, { capture: true });
}
