// Keeps the review page's ticks. Each is for one rollout and its digest, so a plan that
// takes another's place starts with none.
"use strict";

(() => {
  const form = document.getElementById("review");
  if (!form) return;
  const [count, dropped, results, all] = ["ticks", "dropped", "results", "tick-all"].map((id) => document.getElementById(id));
  // From the value of each ticked box to its cluster.
  const ticked = new Map();
  let approving = false;

  const offered = () => document.querySelectorAll("#plans [name=plan]:enabled");
  const write = (element, text) => element.textContent === text || (element.textContent = text);

  function showTicks() {
    const boxes = [...document.querySelectorAll("#plans [name=plan]")];
    const lost = [...ticked].filter(([value]) => !boxes.some((box) => box.value === value && !box.disabled));
    for (const [value] of lost) ticked.delete(value);
    if (lost.length && !approving) {
      write(dropped, `No longer ticked: ${lost.map(([, cluster]) => cluster).join(", ")}. The plan that you ticked has been replaced or decided; read any new one before you tick it.`);
    }
    for (const box of boxes) box.checked = ticked.has(box.value);
    write(count, ["No plan is ticked", "1 plan is ticked"][ticked.size] ?? `${ticked.size} plans are ticked`);
    form.querySelector("[data-action=approve]").disabled = ticked.size === 0;
    all.hidden = offered().length < 2;
    write(all, ticked.size < offered().length ? "Tick all" : "Untick all");
  }

  all.addEventListener("click", () => {
    if (ticked.size === offered().length) ticked.clear();
    else for (const box of offered()) ticked.set(box.value, box.dataset.cluster);
    write(dropped, "");
    showTicks();
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("#plans [name=plan]")) return;
    if (target.checked) ticked.set(target.value, target.dataset.cluster);
    else ticked.delete(target.value);
    write(dropped, "");
    showTicks();
  });

  // Plans that leave the page because of this approval are no news.
  document.addEventListener("htmx:beforeRequest", ({ detail }) => (approving = detail.requestConfig.verb === "post"));
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (approving && detail.successful) {
      ticked.clear();
      write(dropped, "");
      showTicks();
      // After the dialog has closed, which moves the focus too.
      setTimeout(() => results.focus());
    }
    approving = false;
  });

  new MutationObserver(showTicks).observe(document.getElementById("live"), { subtree: true, childList: true, attributeFilter: ["disabled", "value"] });
  addEventListener("pageshow", showTicks);
})();
