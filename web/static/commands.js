// Opens and closes confirmations, and shows what became of a request.
"use strict";

(() => {
  const notice = document.getElementById("notice");
  const confirmation = () => document.querySelector("#confirmation dialog[open]");
  const alertOf = (element) => (confirmation() ?? element.closest("form"))?.querySelector(".callout[role=alert]");
  let fade;

  function tell(text, kind) {
    clearTimeout(fade);
    notice.querySelector("span").textContent = text;
    notice.dataset.shown = kind;
    if (kind === "done") fade = setTimeout(() => delete notice.dataset.shown, 6000);
  }

  // An answer without this header comes from a proxy, not from noderoll.
  const message = (xhr) => (xhr.getResponseHeader("Noderoll-Notice") ? xhr.responseText : "");

  function refused(xhr, element) {
    const unexplained =
      xhr.status === 429
        ? "There have been too many requests, so nothing was changed. Wait a moment, then try again."
        : "noderoll did not answer, so this may or may not have happened. Check the page, then try again.";
    const text = message(xhr) || unexplained;
    const alert = alertOf(element);
    if (xhr.status === 401) document.body.dataset.stream = "ended";
    if (!alert) return tell(text, "problem");
    alert.textContent = text;
    alert.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("htmx:beforeRequest", ({ detail: { elt } }) => {
    alertOf(elt)?.replaceChildren();
    if (notice.dataset.shown === "problem") delete notice.dataset.shown;
  });

  // A notice is text, which htmx would search for markup even with nothing to swap.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.getResponseHeader("Noderoll-Notice")) detail.shouldSwap = false;
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful, requestConfig } }) => {
    if (!successful) return refused(xhr, requestConfig.elt);
    if (requestConfig.verb !== "post") return;
    requestConfig.elt.closest("dialog")?.close();
    if (message(xhr)) tell(message(xhr), "done");
  });

  document.getElementById("confirmation").addEventListener("htmx:afterSwap", ({ currentTarget }) => {
    const dialog = currentTarget.querySelector("dialog");
    if (!dialog) return;
    // A field in focus would call up the keyboard, or scroll the consequences out of sight.
    const touch = matchMedia("(pointer: coarse)").matches;
    if (touch) dialog.querySelector("[autofocus]")?.removeAttribute("autofocus");
    dialog.showModal();
    if (touch || dialog.scrollHeight > dialog.clientHeight) Object.assign(dialog.querySelector("h2"), { tabIndex: -1 }).focus();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-cancel]")) confirmation().close();
    // A finger cannot hover.
    if (target.matches("time[title]:not(a *, summary *)")) tell(`${target.textContent}: ${target.title}`, "done");
    if (target.closest("[data-dismiss]")) delete notice.dataset.shown;
  });
})();
