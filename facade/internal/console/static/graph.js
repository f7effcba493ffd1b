// @ts-check
// Fits the graph to its canvas, and lets the reader zoom and drag it. The view outlasts an update.

/** @typedef {{x: number, y: number, scale: number}} View the point in the canvas's middle, and pixels for each unit */

const margin = 24;
const largestScale = 1.5;
const step = 1.4;

/** @type {View | undefined} */
let view; // undefined while the graph is fitted

const drawing = () => /** @type {SVGSVGElement | null} */ (document.querySelector("#canvas > svg"));

/**
 * @param {SVGSVGElement} svg
 * @returns {View}
 */
function fitted(svg) {
  const [width, height] = [Number(svg.dataset.width), Number(svg.dataset.height)];
  const scale = Math.min(1, (svg.clientWidth - 2 * margin) / width, (svg.clientHeight - 2 * margin) / height);
  return { x: width / 2, y: height / 2, scale };
}

function show() {
  const svg = drawing();
  if (!svg) return;
  const { x, y, scale } = view ?? fitted(svg);
  const [width, height] = [svg.clientWidth / scale, svg.clientHeight / scale];
  svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
}

/**
 * Zooms by a factor around a point of the screen, and moves by some pixels. The drawing never leaves the canvas's middle.
 * @param {{factor?: number, around?: {clientX: number, clientY: number}, by?: {x: number, y: number}}} change
 */
function move({ factor = 1, around, by = { x: 0, y: 0 } }) {
  const svg = drawing();
  if (!svg) return;
  const [whole, place] = [fitted(svg), svg.getBoundingClientRect()];
  const from = view ?? whole;
  const scale = Math.max(whole.scale, Math.min(from.scale * factor, largestScale));
  const shift = 1 / from.scale - 1 / scale;
  const x = from.x + (around ? around.clientX - place.left - place.width / 2 : 0) * shift - by.x / scale;
  const y = from.y + (around ? around.clientY - place.top - place.height / 2 : 0) * shift - by.y / scale;
  view = { x: Math.max(0, Math.min(x, 2 * whole.x)), y: Math.max(0, Math.min(y, 2 * whole.y)), scale };
  show();
}

/** @param {string | undefined} how */
function zoom(how) {
  if (how === "fit") view = undefined;
  else if (how) move({ factor: how === "in" ? step : 1 / step });
  show();
}

/** @param {Event} event */
const onDrawing = (event) => event.target instanceof Element && event.target.closest("#canvas > svg") !== null;

/** @type {Map<number, PointerEvent>} */
const pointers = new Map();
let dragged = 0; // pixels, since the last press

document.addEventListener("pointerdown", (event) => {
  dragged = 0;
  if (onDrawing(event) && event.button === 0) pointers.set(event.pointerId, event);
});

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  pointers.set(event.pointerId, event);
  const by = { x: event.clientX - last.clientX, y: event.clientY - last.clientY };
  const other = [...pointers.values()].find((pointer) => pointer !== event);
  const distance = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  dragged += Math.hypot(by.x, by.y);
  move(other ? { factor: distance(event, other) / distance(last, other), around: other } : { by });
});

for (const end of ["pointerup", "pointercancel"]) {
  document.addEventListener(end, (event) => pointers.delete(/** @type {PointerEvent} */ (event).pointerId));
}

document.addEventListener("dragstart", (event) => onDrawing(event) && event.preventDefault());

document.addEventListener("click", (event) => {
  if (onDrawing(event) && event.detail > 0 && dragged > 5) event.preventDefault(); // a drag that ends on a box does not open it
  if (event.target instanceof HTMLElement) zoom(event.target.dataset.zoom);
});

document.addEventListener("wheel", (event) => {
  if (!onDrawing(event)) return;
  event.preventDefault();
  move({ factor: step ** (-event.deltaY / 100), around: event });
}, { passive: false });

document.addEventListener("keydown", (event) => {
  if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
  zoom({ "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key]);
});

// The keyboard brings each box into view, at a size at which it can be read.
document.addEventListener("focusin", (event) => {
  const [box, svg] = [event.target, drawing()];
  if (!svg || !(box instanceof SVGAElement) || !box.matches(":focus-visible")) return;
  const corner = box.transform.baseVal.getItem(0).matrix;
  if ((view ?? fitted(svg)).scale < 0.8 || view) view = { x: corner.e + 100, y: corner.f + 33, scale: Math.max(view?.scale ?? 0, 0.8) };
  show();
});

document.addEventListener("updated", show);
addEventListener("resize", show);
document.documentElement.toggleAttribute("data-zoomable", true);
show();
