// Moves through the node map with the arrow keys, and opens the node under a click in
// a group's picture. It keeps no state, so a live update has nothing to undo.
"use strict";

(() => {
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };

  // The nearest link above (-1) or below (1), preferring one in the same column.
  function nearest(links, from, direction) {
    const start = centre(from);
    const cost = (link) => {
      const { x, y } = centre(link);
      const ahead = (y - start.y) * direction;
      return ahead > 4 ? ahead + Math.abs(x - start.x) : Infinity;
    };
    return links.reduce((best, link) => (cost(link) < cost(best) ? link : best), from);
  }

  const moves = {
    ArrowLeft: (links, from) => links[links.indexOf(from) - 1],
    ArrowRight: (links, from) => links[links.indexOf(from) + 1],
    ArrowUp: (links, from) => nearest(links, from, -1),
    ArrowDown: (links, from) => nearest(links, from, 1),
    Home: (links) => links[0],
    End: (links) => links.at(-1),
  };

  document.addEventListener("keydown", (event) => {
    const map = event.target.closest("#cells");
    if (!map || !moves[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moves[event.key]([...map.querySelectorAll("a")], event.target)?.focus();
  });

  document.addEventListener("click", (event) => {
    const picture = event.target.closest("#cells.dense svg");
    // A finger is wider than a cell, so a tap opens the group, where cells are larger.
    if (!picture || event.pointerType === "touch" || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    const group = new URL(picture.closest("a").href).searchParams.get("group");
    location.assign(`${picture.closest("#cells").dataset.cell}?${new URLSearchParams({ group, x: Math.floor(x), y: Math.floor(y) })}`);
  });
})();
