// Keeps the edit page's ticks in step with its two lists of nodes. The lists are what
// is sent, so a choice outlasts any search or turn of the page.
"use strict";

(() => {
  const form = document.getElementById("editor");
  if (!form) return;
  const { leave_out: leaveOut, add } = form.elements;
  const namesIn = (list) => list.value.split(/[\s,]+/).filter(Boolean);
  const groups = () => [...document.querySelectorAll("[name=group]:enabled")];
  const withGroup = (box) => "withGroup" in box.dataset && groups().some((group) => group.checked && group.value === box.dataset.group);
  const names = (box) => (name) => name === box.value || name === box.dataset.id;

  function showTicks() {
    const [out, added] = [namesIn(leaveOut), namesIn(add)];
    for (const box of document.querySelectorAll("#picker input")) {
      box.checked = added.some(names(box)) || (withGroup(box) && !out.some(names(box)));
    }
  }

  function record(box) {
    const differs = box.checked !== withGroup(box);
    for (const list of [leaveOut, add]) {
      const others = namesIn(list).filter((name) => !names(box)(name));
      list.value = (differs && box.checked === (list === add) ? [...others, box.value] : others).join("\n");
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (target.matches("#picker input")) record(target);
    showTicks();
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.dataset.groups) return;
    for (const group of groups()) group.checked = target.dataset.groups === "all";
    showTicks();
  });

  document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
    if (target.id !== "picker") return;
    showTicks();
    history.replaceState(null, "", detail.xhr.responseURL);
    // The link that turned the page has gone with it.
    if (detail.boosted) target.focus();
  });

  addEventListener("pageshow", showTicks);
})();
