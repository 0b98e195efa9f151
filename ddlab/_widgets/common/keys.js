// Keyboard, focus and scrolling for one ddlab board. Everything else happens in Python.

const CONTROLS = "button, input, select, a[href], summary";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const usable = (node) =>
  node.isConnected && !node.disabled && node.offsetParent !== null && !node.closest(".dd-waiting");

const reveal = (node) => node?.scrollIntoView({ block: "nearest" });

function nearest(from, [dx, dy]) {
  const origin = from.getBoundingClientRect();
  const cases = [...from.parentElement.children].filter((node) => node !== from && usable(node));
  if (dx) {
    const later = (node) => from.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
    return dx > 0 ? cases.find(later) : cases.findLast((node) => !later(node));
  }
  const offset = (node) => {
    const box = node.getBoundingClientRect();
    return [box.left - origin.left, box.top - origin.top];
  };
  const distance = (node) => Math.hypot(...offset(node));
  return cases
    .filter((node) => offset(node)[1] * dy > origin.height / 2)
    .sort((a, b) => distance(a) - distance(b))[0];
}

// After Shift+Enter the next cell holds its place, so a growing board pushes its own top out of sight.
function keepTopInView(root, signal) {
  const cell = root.closest(".jp-Cell");
  const growth = new ResizeObserver(() => {
    setTimeout(() => {
      const view = root.closest(".jp-WindowedPanel-outer, .jp-Notebook")?.getBoundingClientRect();
      const { top, bottom } = root.getBoundingClientRect();
      const justRun = cell?.nextElementSibling?.matches(".jp-mod-active");
      if (wanted && justRun && view && top < view.top && bottom > view.top) root.scrollIntoView();
    }, 50);
  });
  let wanted = true;
  const stop = () => {
    wanted = false;
    growth.disconnect();
  };
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(type, stop, { capture: true, passive: true, once: true, signal });
  }
  signal.addEventListener("abort", stop);
  growth.observe(root);
}

function attach(root, model, repaints, signal) {
  if (!root.parentElement.closest(".dd-root")) keepTopInView(root, signal);
  const listen = (node, type, handler) => node.addEventListener(type, handler, { capture: true, signal });
  const mine = (node) => node.closest?.(".dd-root") === root;
  let focused = null; // The control last used, for as long as the person stays on this board.
  let byKeyboard = false;
  let typed = null;
  const revealed = new WeakSet();

  listen(document, "focusin", ({ target }) => {
    // Without this, Jupyter takes x, m or d d as commands and cuts or converts the cell.
    if (mine(target)) target.setAttribute("data-lm-suppress-shortcuts", "true");
    if (mine(target) && target.matches(".dd-suggested input")) target.select();
    if (mine(target)) focused = target;
    else if (!target.contains(root)) focused = null;
  });
  // Ctrl+S is the one shortcut that should reach Jupyter.
  listen(window, "keydown", ({ target, key, ctrlKey, metaKey }) => {
    if (!mine(target) || !(ctrlKey || metaKey) || key.toLowerCase() !== "s") return;
    target.removeAttribute("data-lm-suppress-shortcuts");
    setTimeout(() => target.setAttribute("data-lm-suppress-shortcuts", "true"));
  });
  listen(document, "pointerdown", ({ target }) => {
    byKeyboard = false;
    if (!mine(target)) focused = null;
  });

  // The second half of a double click may land on a different button than the first did.
  listen(root, "click", (event) => {
    const button = event.target.closest("button");
    if (event.detail > 1 && button && !button.matches(".dd-repeat")) event.stopPropagation();
  });

  listen(root, "input", ({ target }) => {
    typed = target.value;
  });

  listen(root, "keydown", (event) => {
    const { target, key } = event;
    if (!mine(target)) return;
    byKeyboard = true;
    if (key === "Escape") {
      focused = null;
      root.closest(".jp-Cell, .code_cell")?.focus();
    } else if (key === "Enter" && event.repeat && !target.matches(".dd-repeat")) {
      event.preventDefault();
    } else if (key === "Enter" && target.matches("input[type=text]")) {
      target.dispatchEvent(new Event("change", { bubbles: true }));
      target.closest(".dd-form")?.querySelector(".dd-submit")?.click();
    } else if (key in ARROWS && target.matches(".dd-case, .dd-pot-card")) {
      event.preventDefault();
      nearest(target, ARROWS[key])?.focus();
    }
  });

  function afterRepaint() {
    // These go on outer nodes, because an HTML widget replaces its contents at every change.
    root.querySelectorAll(".dd-prompt, .dd-message, .dd-stage-text").forEach((node) => {
      node.setAttribute("aria-live", "polite");
    });
    root.querySelectorAll(".dd-chip").forEach((node) => {
      node.setAttribute("aria-pressed", node.matches(".dd-chosen"));
    });
    if (!focused) return;
    // Typing replaces a suggested amount.
    if (focused.matches(".dd-suggested input") && focused.value !== typed) {
      typed = focused.value;
      focused.select();
    }
    for (const node of root.querySelectorAll(".dd-message, .dd-root .dd-root .dd-felt")) {
      if (usable(node) && !revealed.has(node)) reveal(node);
      revealed[usable(node) ? "add" : "delete"](node);
    }
    // A repaint arrives in pieces, so a panel may take the focus just before it loses its mark.
    if (usable(focused) && !focused.matches(".dd-stage:not(.dd-focus)")) return;
    const neighbour =
      focused.matches(".dd-case") && focused.isConnected &&
      (nearest(focused, ARROWS.ArrowRight) ?? nearest(focused, ARROWS.ArrowLeft));
    const marked = [...root.querySelectorAll(".dd-focus")].filter((node) => mine(node) && usable(node));
    const next = neighbour || marked.map(entry).find(Boolean);
    if (!next) return;
    // From the bottom up, so that the top wins where the window is too small for both.
    for (const part of neighbour ? [] : [".dd-in-view", ".dd-prompt"]) {
      reveal([...root.querySelectorAll(part)].find(mine));
    }
    if (!neighbour || byKeyboard) reveal(next);
    next.focus({ preventScroll: true });
  }

  // A marked panel takes the focus itself, so that a second Enter cannot accept an offer.
  function entry(node) {
    if (node.matches(".dd-stage")) node.tabIndex = -1;
    return node.matches(`.dd-stage, ${CONTROLS}`) ? node : [...node.querySelectorAll(CONTROLS)].find(usable);
  }

  // New widgets are drawn a little after the message that announces them.
  function repainted() {
    [0, 60, 250, 1000].forEach((delay) => setTimeout(afterRepaint, delay));
    setTimeout(() => {
      model.set("drawn", repaints.get("value"));
      model.save_changes();
    });
  }
  repaints.on("change:value", repainted);
  repainted();
}

export default {
  async render({ model, el }) {
    const repaints = await model.widget_manager.get_model(model.get("inbox_id"));
    const stop = new AbortController();
    const wait = () => {
      const root = el.closest(".dd-root");
      if (root) attach(root, model, repaints, stop.signal);
      else if (!stop.signal.aborted) setTimeout(wait, 30);
    };
    wait();
    return () => stop.abort();
  },
};
