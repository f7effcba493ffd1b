// @ts-check
// Keeps the page current. After each update it sends the document the event "updated".
// Without the console's scripts, every page and form still works.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const page = element("page");

// The reader, or another script, sets these attributes.
const localAttributes = ["open", "aria-disabled", "aria-busy", "tabindex"];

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
  if (node.hasAttribute("data-embed")) return;
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (localAttributes.includes(name) || value === node.getAttribute(name)) continue;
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
 * Keeps the focus through a change. If its element goes, as a button does once it has been pressed, the focus
 * goes to the nearest part around it that stays. Not to another button, which a second Enter would press.
 * @param {() => void} change
 */
function keepingFocus(change) {
  const around = [];
  for (let at = document.activeElement; at && page.contains(at); at = at.parentElement) around.push(at);
  change();
  const next = around.find((at) => at.isConnected && at.checkVisibility());
  if (!(next instanceof HTMLElement || next instanceof SVGElement)) return;
  if (next.tabIndex < 0) next.tabIndex = -1;
  next.focus({ preventScroll: true });
}

/**
 * The browser parses the answer, so no text ever becomes markup here.
 * @param {string} link
 * @param {number} timeout in milliseconds; 0 for none
 * @returns {Promise<XMLHttpRequest>}
 */
function fetchPage(link, timeout) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", link);
    request.responseType = "document";
    request.timeout = timeout;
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
    const answer = await fetchPage(location.href, 60_000);
    const fresh = answer.responseXML?.getElementById("page");
    if (fresh && answer.status < 500) {
      if (fresh.dataset.version !== page.dataset.version) location.reload();
      showTimes(fresh);
      keepingFocus(() => patch(page, fresh));
      document.dispatchEvent(new Event("updated"));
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
 * Fills a part that is costly to make from the page that its link leads to. An update leaves it alone while its id stays.
 * @param {HTMLElement} part
 */
async function embed(part) {
  const link = part.querySelector("a");
  if (!link || part.hasAttribute("aria-busy")) return;
  part.setAttribute("aria-busy", "true");
  const answer = (await fetchPage(link.href, 0)).responseXML;
  const filling = answer?.querySelector("#part")?.childNodes ?? answer?.querySelectorAll(".page-problem .reason");
  part.setAttribute("aria-busy", "false");
  if (filling?.length) part.replaceChildren(...filling);
}

function embedAll() {
  for (const part of page.querySelectorAll("[data-embed]")) embed(/** @type {HTMLElement} */ (part));
}

document.addEventListener("updated", embedAll);
document.addEventListener("visibilitychange", listen);
addEventListener("pagehide", hangUp);
// A browser may cut the stream as soon as a link is followed, which is no cause for alarm.
addEventListener("beforeunload", () => stream && (stream.onerror = () => (reconnection = setTimeout(listen, 1000))));
setInterval(showTimes, 1000, page);
showTimes(page);
// A log opens at its end. If its last entry does not fit, as with a stack trace, the cause is at the start of that.
for (const log of page.querySelectorAll(".log")) {
  log.scrollTop = log.scrollHeight - Math.max(log.clientHeight, (log.lastElementChild?.clientHeight ?? 0) + 14);
}
page.querySelector(".tabs [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
embedAll();
listen();
