// @ts-check
// Sends a form without leaving its page, and says what became of it.

const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
let noticeTimer = 0;

/**
 * @param {string} text
 * @param {boolean} good
 */
function tell(text, good) {
  notice.textContent = text;
  notice.classList.toggle("bad", !good);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), good ? 6000 : 15_000);
}

// A button that has just appeared may be under a click that was meant for the one before it, as Resume is after
// Pause. So it takes none for this many milliseconds. Nor does one that has just been pressed.
const settling = 700;

/** @type {WeakSet<Element>} */
const known = new WeakSet(document.querySelectorAll("[data-order]"));

/** @param {Element} form */
function disable(form) {
  for (const button of form.querySelectorAll("button")) button.setAttribute("aria-disabled", "true");
}

/** @param {Element} form */
function enableSoon(form) {
  setTimeout(() => form.querySelectorAll("button").forEach((button) => button.removeAttribute("aria-disabled")), settling);
}

document.addEventListener("updated", () => {
  for (const form of document.querySelectorAll("[data-order]")) {
    if (known.has(form)) continue;
    known.add(form);
    disable(form);
    enableSoon(form);
  }
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const button = event.submitter;
  if (!(form instanceof HTMLFormElement) || !("order" in form.dataset) || !button) return;
  event.preventDefault();
  if (button.hasAttribute("aria-disabled")) return;
  // It is read first, so that an update during the question cannot change what is sent.
  const body = new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  disable(form);
  button.setAttribute("aria-busy", "true");
  try {
    const answer = await fetch(form.action, { method: "POST", body, headers: { Accept: "text/plain" } });
    tell(await answer.text(), answer.ok);
    if (answer.ok) form.reset();
    const next = answer.headers.get("Reeve-Next");
    if (next) location.assign(next);
  } catch {
    tell("The controller did not answer, so this may or may not have been done.", false);
  }
  button.removeAttribute("aria-busy");
  enableSoon(form);
});
