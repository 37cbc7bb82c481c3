// Opens the entry of the API reference that a link leads to, and copies its commands.
"use strict";

(() => {
  const reveal = (hash) => {
    const entry = document.getElementById(hash.slice(1));
    if (!entry?.matches("details")) return;
    entry.open = true;
    entry.scrollIntoView();
  };
  reveal(location.hash);
  addEventListener("hashchange", () => reveal(location.hash));

  for (const button of document.querySelectorAll("[data-copy-command]")) button.hidden = false;

  document.addEventListener("click", async ({ target }) => {
    // A link to the present address changes no hash.
    const link = target.closest("a[href^='#']");
    if (link?.hash === location.hash) reveal(link.hash);

    const button = target.closest("[data-copy-command]");
    if (!button) return;
    const command = button.previousElementSibling;
    const label = button.querySelector("[aria-live]");
    getSelection().selectAllChildren(command);
    try {
      await navigator.clipboard.writeText(command.textContent);
      label.textContent = "Copied";
    } catch {
      label.textContent = "Selected";
    }
    setTimeout(() => (label.textContent = "Copy"), 2000);
  });
})();
