// Keeps the nodes that are ticked on a group's page, through its filters and pages.
"use strict";

(() => {
  const key = "noderoll-chosen:" + location.pathname;
  const byID = (id) => document.getElementById(id);
  const boxes = () => [...document.querySelectorAll("#members [name=node]")];
  let chosen = new Set();
  let prompt;

  // A browser may be set to refuse storage. The choice then lasts for one page.
  function recall() {
    try {
      chosen = new Set(JSON.parse(sessionStorage.getItem(key)));
    } catch {}
    draw();
  }

  function remember() {
    try {
      sessionStorage.setItem(key, JSON.stringify([...chosen]));
    } catch {}
    draw();
  }

  function draw() {
    if (!byID("choice")) return;
    const here = boxes();
    const ticked = here.filter((box) => (box.checked = chosen.has(box.value))).length;
    const elsewhere = chosen.size > ticked ? `, ${chosen.size - ticked} not on this page` : "";
    const count = byID("choice-count");
    prompt ??= count.textContent;
    const text = chosen.size ? `${chosen.size} chosen${elsewhere}` : prompt;
    if (count.textContent !== text) count.textContent = text;
    Object.assign(byID("choose-page"), { checked: ticked === here.length, indeterminate: ticked > 0 && ticked < here.length });
    byID("choose-none").hidden = byID("plan-chosen").disabled = chosen.size === 0;
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("#members [type=checkbox]")) return;
    for (const box of target.id === "choose-page" ? boxes() : [target]) chosen[target.checked ? "add" : "delete"](box.value);
    remember();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.id !== "choose-none") return;
    chosen.clear();
    remember();
    byID("choose-page").focus();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "plan-chosen") detail.parameters.node = [...chosen];
  });

  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.status !== 200 || !detail.elt.querySelector("[data-confirm=plan-nodes]")) return;
    chosen.clear();
    remember();
  });

  byID("live").addEventListener("htmx:afterSwap", draw);
  addEventListener("pageshow", recall);
  recall();
})();
