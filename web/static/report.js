// Paper cannot be unfolded, so the report prints with every list open.
document.getElementById("print")?.addEventListener("click", () => print());

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  folded.forEach((list) => (list.open = true));
  addEventListener("afterprint", () => folded.forEach((list) => (list.open = false)), { once: true });
});
