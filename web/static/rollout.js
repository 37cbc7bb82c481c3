// Opens the confirmation that a link asks for, such as that of /rollouts/7/pause.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  if (!location.hash.startsWith("#open-")) return;
  const button = document.getElementById(location.hash.slice(1));
  // A reload must not ask again.
  history.replaceState(null, "", location.pathname + location.search);
  if (!button) return;
  if (button.disabled) return document.getElementById(button.getAttribute("aria-describedby")).scrollIntoView({ block: "nearest" });
  button.focus();
  button.click();
});
