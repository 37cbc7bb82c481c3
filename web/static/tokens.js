// Copies a new token or Slack code, and takes it out of the page once its dialog has closed.
"use strict";

document.addEventListener("click", async ({ target }) => {
  const label = target.closest("[data-copy]")?.querySelector("span");
  if (!label) return;
  const secret = document.getElementById("secret");
  getSelection().selectAllChildren(secret);
  try {
    await navigator.clipboard.writeText(secret.textContent);
    label.textContent = "Copied";
  } catch {
    label.textContent = "Selected; copy it now";
  }
});

document.addEventListener(
  "close",
  ({ target }) => {
    if (!target.querySelector("#secret")) return;
    target.remove();
    document.getElementById(`open-${target.id}`).focus();
  },
  true,
);
