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

  function showChoices() {
    const [out, added] = [namesIn(leaveOut), namesIn(add)];
    for (const box of document.querySelectorAll("#picker input")) {
      box.checked = added.some(names(box)) || (withGroup(box) && !out.some(names(box)));
    }
    const summary = document.getElementById("edit-summary");
    const text = summarize(out, added);
    if (summary.textContent !== text) summary.textContent = text;
  }

  // The draft outlasts a reload, or a look at another page, for as long as the tab does.
  const fields = [leaveOut, add, form.max_surge, form.max_in_flight, form.reason];
  const ticked = () => groups().filter((group) => group.checked).map((group) => group.value);

  function keepDraft() {
    sessionStorage.setItem(location.pathname, JSON.stringify({ texts: fields.map((field) => field.value), groups: ticked() }));
  }

  function restoreDraft() {
    const draft = JSON.parse(sessionStorage.getItem(location.pathname));
    if (draft) {
      fields.forEach((field, i) => (field.value = draft.texts[i]));
      for (const group of groups()) group.checked = draft.groups.includes(group.value);
    }
    showChoices();
  }

  function summarize(out, added) {
    const changed = (field) => field.value !== field.defaultValue;
    const toggled = groups().filter((group) => group.checked !== group.defaultChecked);
    const changes = [
      ["drops", toggled.filter((group) => !group.checked).length, "group"],
      ["takes in", toggled.filter((group) => group.checked).length, "group"],
      ["leaves out", new Set(out).size, "node"],
      ["adds", new Set(added).size, "node"],
    ].flatMap(([verb, count, noun]) => (count ? `${verb} ${count} ${noun}${count === 1 ? "" : "s"}` : []));
    if (changed(form.max_surge) || changed(form.max_in_flight)) changes.push("changes the pace");
    return changes.length ? `This edit ${new Intl.ListFormat("en-GB").format(changes)}.` : "You have changed nothing yet.";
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
    keepDraft();
    showChoices();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-discard]")) sessionStorage.removeItem(location.pathname);
    if (!target.dataset.groups) return;
    for (const group of groups()) group.checked = target.dataset.groups === "all";
    keepDraft();
    showChoices();
  });

  document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
    if (target.id !== "picker") return;
    showChoices();
    history.replaceState(null, "", detail.xhr.responseURL);
    // The link that turned the page has gone with it.
    if (detail.boosted) target.focus();
  });

  // The saved plan takes this page's place, since Back would find nothing left to edit.
  form.addEventListener("htmx:beforeOnLoad", (event) => {
    const saved = event.detail.xhr.getResponseHeader("HX-Redirect");
    if (!saved) return;
    event.preventDefault();
    sessionStorage.removeItem(location.pathname);
    location.replace(saved);
  });

  addEventListener("pageshow", restoreDraft);
})();
