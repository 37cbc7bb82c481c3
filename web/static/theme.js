// Applies the theme that was chosen in this browser. Without one, the system's holds.
"use strict";

(() => {
  const key = "noderoll-theme";

  function apply(theme) {
    document.documentElement.dataset.theme = theme;
    for (const option of document.getElementsByName("theme")) option.checked = option.value === theme;
  }

  // A browser may be set to refuse storage. The choice then lasts for one page.
  function recall() {
    try {
      apply(localStorage.getItem(key) ?? "system");
    } catch {}
  }

  recall();
  for (const name of ["DOMContentLoaded", "storage", "pageshow"]) addEventListener(name, recall);
  addEventListener("change", ({ target }) => {
    if (target.name !== "theme") return;
    apply(target.value);
    try {
      localStorage.setItem(key, target.value);
    } catch {}
  });
})();
