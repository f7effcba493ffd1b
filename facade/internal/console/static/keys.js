// @ts-check
// Adds the keyboard shortcuts.

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
let lastKey = "";

/** @param {number} step */
function moveRow(step) {
  const rows = /** @type {HTMLElement[]} */ ([...page.querySelectorAll("[data-row]")]);
  const at = rows.findIndex((row) => row === document.activeElement);
  rows[Math.max(0, Math.min(at + step, rows.length - 1))]?.focus();
}

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof HTMLElement && event.target.matches("input, select, textarea");
  if (typing && event.key === "Escape") /** @type {HTMLElement} */ (event.target).blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const going = lastKey === "g";
  lastKey = going ? "" : event.key;
  if (going) [...page.querySelectorAll("a")].find((link) => link.dataset.key === event.key)?.click();
  else if (event.key === "j") moveRow(1);
  else if (event.key === "k") moveRow(-1);
  else if (event.key === "?") document.getElementById("keys")?.togglePopover();
  else if (event.key === "/") /** @type {HTMLElement | null} */ (page.querySelector("[type=search]"))?.focus();
  else return;
  event.preventDefault();
});
