// Opens and closes confirmations, and shows what became of a request.
"use strict";

(() => {
  const notice = document.getElementById("notice");
  const confirmation = () => document.querySelector("#confirmation dialog[open]");
  let fade;

  function tell(text, failed) {
    clearTimeout(fade);
    const inDialog = failed && confirmation()?.querySelector("[role=alert]");
    if (inDialog) {
      inDialog.textContent = text;
      return;
    }
    notice.querySelector("span").textContent = text;
    notice.dataset.shown = failed ? "problem" : "done";
    if (!failed) fade = setTimeout(() => delete notice.dataset.shown, 6000);
  }

  // An answer without this header comes from a proxy, not from noderoll.
  const message = (xhr) => (xhr.getResponseHeader("Noderoll-Notice") ? xhr.responseText : "");

  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful, requestConfig } }) => {
    if (!successful) {
      tell(message(xhr) || "noderoll did not answer, so this may or may not have happened. Check the page, then try again.", true);
    } else if (requestConfig.verb === "post") {
      requestConfig.elt.closest("dialog")?.close();
      tell(message(xhr), false);
    }
  });

  document.getElementById("confirmation").addEventListener("htmx:afterSwap", ({ currentTarget }) => {
    currentTarget.querySelector("dialog").showModal();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-cancel]")) confirmation().close();
    // A finger cannot hover.
    if (target.matches("time[title]:not(a *, summary *)")) tell(`${target.textContent}: ${target.title}`, false);
    if (target.closest("[data-dismiss]")) delete notice.dataset.shown;
  });
})();
