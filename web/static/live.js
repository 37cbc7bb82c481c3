// Keeps #live in step with the server's stream, and says so when it is not.
// Confirmations and notices lie outside #live, so no update can touch them.
"use strict";

// What the reader opened, ticked, chose or typed stays so, and a busy button stays busy.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => {
  if (name === "value") return !element.matches("textarea, input:not([type=hidden], [type=checkbox], [type=radio], [readonly])");
  return !["open", "checked", "selected"].includes(name) && !element.classList.contains("htmx-request");
};
// A script looks after an element with data-own, so updates leave it alone.
Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, next) => !(old.dataset && "own" in old.dataset && old.id === next.id);

(() => {
  const holder = document.getElementById("stream");
  if (!holder) return;
  const connector = holder.innerHTML;
  // The server sends something every few seconds, even if nothing changed.
  const silenceLimit = 20000;
  let watchdog, pressed, explained, resting;
  // The content as the server last gave it, and whether the page is yet to show it.
  let lines = [];
  let behind = false;

  const state = () => document.body.dataset.stream;
  const show = (next) => (document.body.dataset.stream = next);

  function disconnect() {
    clearTimeout(watchdog);
    htmx.swap(holder, "", { swapStyle: "innerHTML" });
  }

  function connect() {
    if (state() === "ended") return;
    htmx.swap(holder, connector, { swapStyle: "innerHTML" });
    expectMessage();
  }

  function expectMessage() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      if (state() !== "refused") show("down");
      connect();
    }, silenceLimit);
  }

  holder.addEventListener("htmx:sseBeforeMessage", (event) => {
    explained = ["no-database", "refused"].includes(event.detail.type);
    if (event.detail.type === "refused") document.getElementById("refusal").textContent = event.detail.data;
    show(explained ? event.detail.type : "live");
    // Asking again at once would only add to the requests that are too many.
    if (state() === "refused") disconnect();
    expectMessage();
    event.preventDefault();
    if (event.detail.type !== "update" && event.detail.type !== "patch") return;
    const received = event.detail.data.split("\n");
    lines = event.detail.type === "update" ? received : received.flatMap(expand);
    behind = true;
    catchUp();
  });

  // patch.go has the format.
  function expand(step) {
    if (step[0] === "+") return step.slice(1);
    const [from, count] = step.slice(1).split(" ").map(Number);
    return lines.slice(from, from + count);
  }

  const top = (element) => element.getBoundingClientRect().top;
  const pinned = (element) => element && (["sticky", "fixed"].includes(getComputedStyle(element).position) || pinned(element.parentElement));

  // Scrolls by as much as everything in view was pushed, which a browser does not always
  // do by itself. One row that changes places moves nothing.
  function holdingStill(change) {
    const inView = (element) => element.checkVisibility?.() !== false && top(element) >= 0 && top(element) < innerHeight && !pinned(element);
    const marks = scrollY > 0 ? [...document.querySelectorAll("#live [id]")].filter(inView).map((element) => [element, top(element)]) : [];
    change();
    const shifts = marks.filter(([element]) => element.isConnected).map(([element, before]) => top(element) - before);
    if (shifts.length === 0) return;
    const common = Math.max(0, Math.min(...shifts)) + Math.min(0, Math.max(...shifts));
    if (Math.abs(common) >= 1) scrollBy(0, common);
  }

  function catchUp() {
    // A button that moved between press and release would miss its click.
    if (!behind || pressed || resting) return;
    behind = false;
    const began = performance.now();
    holdingStill(() => htmx.swap("#live", lines.join("\n"), { swapStyle: "morph:innerHTML" }, { contextElement: holder }));
    // However fast updates come, the page is left free most of the time.
    resting = setTimeout(() => {
      resting = undefined;
      catchUp();
    }, 4 * (performance.now() - began));
  }

  function release() {
    pressed = false;
    catchUp();
  }

  addEventListener("pointerdown", (event) => (pressed = event.button === 0));
  for (const name of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    // After the click that follows.
    addEventListener(name, () => setTimeout(release));
  }

  holder.addEventListener("htmx:sseError", () => {
    // The server ends a stream once it has said why it cannot go on.
    if (!explained) show("down");
    explained = false;
  });
  holder.addEventListener("htmx:sseClose", (event) => {
    if (event.detail.type !== "message") return;
    show("ended");
    clearTimeout(watchdog);
  });

  // Over HTTP/1.1 a browser allows six connections to a host, so only a page in
  // view holds one.
  document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
  if (document.hidden) holder.replaceChildren();
  else expectMessage();
})();
