// @ts-check
// Keeps the page current, sends orders without leaving it, and adds keys. Without
// this script every page and form still works.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const page = element("page");

// Live updates

/**
 * Makes a node like its fresh version, and keeps what the reader has done to it: focus,
 * selection, scrolling, typed text and opened details.
 * @param {Node} node
 * @param {Node} fresh
 */
function patch(node, fresh) {
  if (!(node instanceof Element && fresh instanceof Element)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  const following = node.matches(".log") && node.scrollTop + node.clientHeight >= node.scrollHeight - 4;
  const key = (/** @type {Node} */ n) => n.nodeName + "#" + (n instanceof Element ? n.id : "");
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of node.childNodes) {
    if (!spare.get(key(child))?.push(child)) spare.set(key(child), [child]);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const old = spare.get(key(child))?.shift();
    if (old) patch(old, child);
    return old ?? child;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  let next = node.firstChild;
  for (const child of wanted) {
    if (child === next) next = child.nextSibling;
    else node.insertBefore(child, next);
  }
  if (following) node.scrollTop = node.scrollHeight;
}

/**
 * The browser parses the answer, so no text ever becomes markup here.
 * @returns {Promise<XMLHttpRequest>}
 */
function fetchPage() {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.responseType = "document";
    request.timeout = 60_000;
    request.onloadend = () => resolve(request);
    request.send();
  });
}

/** @type {EventSource | undefined} */
let stream;
let reconnection = 0;
let silence = 0;
let failures = 0;
let due = false;
let refreshing = false;
let current = new Date(); // when the page was last known to be so

/** @param {boolean} live */
function showLive(live) {
  document.documentElement.toggleAttribute("data-live", live);
  const stale = !live && page.dataset.changes;
  element("stale").textContent = stale ? `Not live: this page is as of ${current.toLocaleTimeString()}. Trying again…` : "";
}

// A page that is costly to make is fetched less often, so that watching a deploy does not slow it.
async function refresh() {
  due = true;
  if (refreshing) return;
  for (refreshing = true; due; ) {
    due = false;
    const began = performance.now();
    const answer = await fetchPage();
    const fresh = answer.responseXML?.getElementById("page");
    if (fresh && answer.status < 500) {
      if (fresh.dataset.version !== page.dataset.version) location.reload();
      const focused = document.activeElement;
      showTimes(fresh);
      patch(page, fresh);
      if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.focus({ preventScroll: true });
      document.title = fresh.ownerDocument.title;
      current = new Date();
      if (stream?.readyState === EventSource.OPEN) failures = 0;
      showLive(failures === 0 && stream !== undefined);
    } else {
      lose();
    }
    await new Promise((resolve) => setTimeout(resolve, Math.min(2 * (performance.now() - began), 5000)));
  }
  refreshing = false;
}

function hangUp() {
  clearTimeout(reconnection);
  clearTimeout(silence);
  stream?.close();
  stream = undefined;
}

function lose() {
  hangUp();
  showLive(false);
  reconnection = setTimeout(listen, Math.min(500 * 2 ** failures++, 10_000));
}

// A hidden tab does not listen, since a browser has only six connections to a plain HTTP host.
function listen() {
  hangUp();
  if (document.hidden || !page.dataset.changes) return;
  stream = new EventSource(page.dataset.changes);
  stream.onopen = () => showLive(failures === 0);
  const expectHeartbeat = () => {
    clearTimeout(silence);
    silence = setTimeout(lose, 40_000); // the controller sends one every 15 s
  };
  expectHeartbeat();
  stream.addEventListener("heartbeat", () => {
    if (failures === 0) current = new Date();
    expectHeartbeat();
  });
  stream.onmessage = () => {
    expectHeartbeat();
    refresh();
  };
  stream.onerror = () => {
    lose();
    refresh(); // which shows it if the session has ended, or the environment has gone
  };
}

/** @param {ParentNode} root */
function showTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const seconds = Math.max(0, Math.floor((Date.now() - Date.parse(time.dateTime)) / 1000));
    /** @type {[number, string][]} */
    const units = [[86400, "d"], [3600, "h"], [60, "min"]];
    const [size, unit] = units.find(([length]) => seconds >= length) ?? [1, "s"];
    const text = seconds < 5 ? "just now" : `${Math.floor(seconds / size)} ${unit} ago`;
    if (time.textContent !== text) time.textContent = text;
  }
}

/**
 * Scrolls a strip sideways, so that an element is in its middle.
 * @param {Element | null} target
 * @param {string} strip
 */
function bringIntoView(target, strip) {
  const place = target?.getBoundingClientRect();
  if (place) target?.closest(strip)?.scrollBy(place.left + place.width / 2 - innerWidth / 2, 0);
}

// Orders

let noticeTimer = 0;

/**
 * @param {string} text
 * @param {boolean} good
 */
function tell(text, good) {
  const notice = element("notice");
  notice.textContent = text;
  notice.classList.toggle("bad", !good);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), good ? 4000 : 15_000);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !("order" in form.dataset)) return;
  event.preventDefault();
  const body = new URLSearchParams([...form.querySelectorAll("input")].map((input) => [input.name, input.value]));
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  try {
    const answer = await fetch(form.action, { method: "POST", body, headers: { Accept: "text/plain" } });
    tell(await answer.text(), answer.ok);
  } catch {
    tell("The controller did not answer, so this may or may not have been done.", false);
  }
});

// Keys

let lastKey = "";

/** @param {number} step */
function moveRow(step) {
  const rows = /** @type {HTMLElement[]} */ ([...page.querySelectorAll("[data-row]")]);
  const at = rows.findIndex((row) => row === document.activeElement);
  rows[Math.max(0, Math.min(at + step, rows.length - 1))]?.focus();
}

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof HTMLElement && event.target.matches("input, select");
  if (typing && event.key === "Escape") /** @type {HTMLElement} */ (event.target).blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const going = lastKey === "g";
  lastKey = going ? "" : event.key;
  if (going) [...page.querySelectorAll("a")].find((link) => link.dataset.key === event.key)?.click();
  else if (event.key === "j") moveRow(1);
  else if (event.key === "k") moveRow(-1);
  else if (event.key === "?") element("keys").togglePopover();
  else if (event.key === "/") /** @type {HTMLElement | null} */ (page.querySelector("[type=search]"))?.focus();
  else return;
  event.preventDefault();
});

document.addEventListener("visibilitychange", listen);
addEventListener("pagehide", hangUp);
// A browser may cut the stream as soon as a link is followed, which is no cause for alarm.
addEventListener("beforeunload", () => stream && (stream.onerror = () => (reconnection = setTimeout(listen, 1000))));
setInterval(showTimes, 1000, page);
showTimes(page);
for (const log of page.querySelectorAll(".log")) log.scrollTop = log.scrollHeight;
bringIntoView(page.querySelector(".tabs [aria-current]"), ".tabs");
bringIntoView(page.querySelector(".box.bad") ?? page.querySelector(".box.warn, .box.busy"), ".canvas");
listen();
