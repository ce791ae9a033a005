// A double tap is one tap, unless both halves land on one control that is meant to be repeated.

/** Longer than a double tap, and shorter than it takes to read something new and answer it. */
export const DOUBLE_TAP_MS = 320;
/** How far a thumb strays between the two halves. */
const STRAY_PX = 24;

/** @param {EventTarget | null} target */
const controlOf = (target) =>
  target instanceof Element ? target.closest("button, summary, label") : null;

/** @type {{at: number, x: number, y: number, control: Element | null} | undefined} */
let last;

// What has only just appeared under the finger was not aimed at, and `.once` is not for repeating.
addEventListener(
  "click",
  (event) => {
    const { detail, timeStamp: at, clientX: x, clientY: y, target } = event;
    const isFromKeyboard = detail === 0;
    if (isFromKeyboard) return;
    if (
      last &&
      at - last.at < DOUBLE_TAP_MS &&
      Math.hypot(x - last.x, y - last.y) < STRAY_PX &&
      (last.control?.matches(".once") ||
        controlOf(document.elementFromPoint(last.x, last.y)) !== last.control)
    ) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { at, x, y, control: controlOf(target) };
    }
  },
  { capture: true },
);

/** Resolves when a double tap that began now would be over. */
export const doubleTapOver = () => new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
