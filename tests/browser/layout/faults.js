// Lists what is wrong with the page as it lies: clipped text, things on top of each other, and small targets.
() => {
  const TAP = 44;
  const SLACK = 1.5;
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  const CARDS =
    ".pile .card-row, .trick .card-row, .seat-stack .playing-card, .seat-cards .playing-card, #glance-pile .card-row";
  // Read aloud only, off the screen until focused, or gone in a moment.
  const UNSEEN = ".sr-only, .skip, .stamp, .seat-bubble, option";
  // A panel is meant to hide the page under it, but not what a player needs while it is open.
  const PANELS = ".sheet";
  const NEEDED = ".room > .actions, .advice, .coach";

  const remember = (find) => {
    const known = new Map();
    return (element) => (known.has(element) ? known : known.set(element, find(element))).get(element);
  };
  // A computed style works each value out again whenever it is read, so these are copied.
  const styleOf = remember((element) => {
    const { clipPath, display, opacity, overflowX, overflowY, position } = getComputedStyle(element);
    return { clipPath, display, opacity, overflowX, overflowY, position };
  });
  const boxOf = remember((element) => {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    return { left, right, top, bottom, width, height };
  });
  const lineOf = remember((element) =>
    element === document.body ? [] : [element, ...lineOf(element.parentElement)],
  );
  // The tests themselves make the page and its dialogs transparent.
  const isFaded = (element) => styleOf(element).opacity === "0" && !element.matches("dialog");
  const isSeen = remember(
    (element) =>
      element.checkVisibility({ visibilityProperty: true }) &&
      !element.closest(UNSEEN) &&
      lineOf(element).every((outer) => styleOf(outer).clipPath === "none" && !isFaded(outer)),
  );
  const layerOf = remember((element) =>
    lineOf(element).find(
      (outer) => outer.matches(PANELS) || ["fixed", "sticky"].includes(styleOf(outer).position),
    ),
  );

  const label = (element) => {
    const named = lineOf(element).find((outer) => outer.id || outer.classList.length) ?? element;
    const words = (element.textContent.trim() || element.ariaLabel || "").replace(/\s+/g, " ").slice(0, 24);
    return `${named.id ? `#${named.id}` : `.${named.classList[0]}`} "${words}"`;
  };
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const leavesX = (box, frame) => box.left < frame.left - SLACK || box.right > frame.right + SLACK;
  const leavesY = (box, frame) => box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;

  const faults = new Set();
  const { clientWidth, clientHeight } = document.documentElement;
  const screen = { left: 0, top: 0, right: clientWidth, bottom: clientHeight };
  if (document.documentElement.scrollWidth > clientWidth) faults.add("clipped: the page scrolls sideways");

  /** The part of `box` that is not scrolled away. What no scrolling can bring into view is a fault. */
  function inView(box, element, outers) {
    let pinned = false;
    for (const outer of outers) {
      const { overflowX, overflowY, position } = styleOf(outer);
      if (overflowX !== "visible" || overflowY !== "visible") {
        const frame = boxOf(outer);
        const cuts = (overflow) => ["hidden", "clip"].includes(overflow);
        const unfolds = outer.matches(".alerts .message > span");
        if ((cuts(overflowX) && leavesX(box, frame)) || (cuts(overflowY) && leavesY(box, frame) && !unfolds))
          faults.add(`clipped: ${label(element)}`);
        box = common(box, frame);
        if (!hasArea(box)) return null;
      }
      if ((pinned = position === "fixed")) break;
    }
    if (leavesX(box, screen) || (pinned && leavesY(box, screen))) faults.add(`clipped: ${label(element)}`);
    return box;
  }

  const root = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const things = [];
  const add = (kind, element, box) => box && things.push({ kind, element, box });

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !isSeen(element)) continue;
    range.selectNodeContents(texts.currentNode);
    const holder = lineOf(element).find((outer) =>
      outer.matches(".button, .badge, .seat-plate, .advice, .coach, .segments > *"),
    );
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = { left, right, top: top + height / 6, bottom: bottom - height / 6 };
      if (holder && (leavesX(box, boxOf(holder)) || leavesY(box, boxOf(holder))))
        faults.add(`clipped: ${label(element)} spills out`);
      add("text", element, inView(box, element, lineOf(element)));
    }
  }

  /** A link within a sentence is as high as its line, as WCAG allows. */
  const isInSentence = (link) =>
    styleOf(link).display === "inline" &&
    [...link.parentElement.childNodes].some(
      (node) => node.nodeType === Node.TEXT_NODE && /\p{L}+\s+\p{L}+\s+\p{L}+/u.test(node.data),
    );

  for (const control of root.querySelectorAll(CONTROLS)) {
    if (!isSeen(control) || isInSentence(control)) continue;
    const target = control.closest("label") ?? control;
    const box = boxOf(target);
    const isCard = control.matches(".held");
    // In a showdown the whole table is one target.
    if (!isCard && !control.closest(".is-showdown") && Math.min(box.width, box.height) < TAP - 0.5)
      faults.add(`small: ${label(target)} ${Math.round(box.width)}×${Math.round(box.height)}`);
    add(isCard ? "card" : "control", target, inView(box, target, lineOf(target).slice(1)));
  }
  for (const card of root.querySelectorAll(CARDS)) {
    if (isSeen(card)) add("card", card, inView(boxOf(card), card, lineOf(card).slice(1)));
  }

  for (const banner of root.querySelectorAll(".alerts > *")) {
    if (isSeen(banner)) add("banner", banner, boxOf(banner));
  }

  function mayOverlap(a, b) {
    const share = (selector) => a.element.closest(selector)?.contains(b.element);
    if (a.element.contains(b.element) || b.element.contains(a.element)) return true;
    const isIn = (selector) => [a, b].some(({ element }) => element.closest(selector));
    // A banner lies over the bar but for Leave, the chat's messages, and a table that a sheet hides already.
    if (isIn(".alerts"))
      return isIn(".bar > :not(:first-child), .shows-result #stage, .shows-chat #stage, #chat-log");
    if (layerOf(a.element) !== layerOf(b.element)) return !isIn(NEEDED);
    if (a.kind === "card" && b.kind === "card") return share(".hand, .seat");
    // A seat's count and marks are pinned on its avatar, and a password's Show lies in its field.
    const pinned = [a, b].every(({ element }) => element.closest(".seat-avatar, .seat-stack, .seat-mark"));
    return (pinned && share(".seat")) || share(".password");
  }
  things.forEach((a, index) => {
    for (const b of things.slice(index + 1)) {
      if (b.box.top >= a.box.bottom || a.box.top >= b.box.bottom) continue;
      if (hasArea(common(a.box, b.box)) && !mayOverlap(a, b))
        faults.add(`overlap: ${label(a.element)} and ${label(b.element)}`);
    }
  });
  return [...faults];
};
