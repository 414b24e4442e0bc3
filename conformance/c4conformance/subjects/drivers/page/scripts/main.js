// This file has the commands that tab.py calls. Each takes and returns plain data.
// `settings` is the PageSettings of tab.py.
/* global settings, cellUnder, clickAt, controlsOf, describeGrid, events, hoverAt, installClock,
   installHooks, isAwaited, latticeInPicture, latticeOfElements, linesOf, locateGrid, looksOf,
   middle, mirrorRandomNumbers, newAnswerer, nextFrame, nextTask, pitchOf, resumeNavigation,
   rowsOfButtons, sleep, visibleItems */

/** The page is looked at this often while time passes, since a message may be shown briefly. */
const SLICE = 100;
/** A timeout that a click sets is waited for, up to this long. A later one may be a turn timer. */
const LONGEST_TIMEOUT = 3000;
const LONGEST_ANIMATION = 6000;
const PARKING_PLACE = { x: 1, y: 1 };

installHooks(settings);
const clock = settings.realClock ? null : installClock();

let grid = null;
let hasChanged = true;
let longestAnimation = 0;
let canvasControls = new Map();
let postponed = null;
const buttonPlaces = new Map();

const everything = { subtree: true, childList: true, attributes: true, characterData: true };
new MutationObserver(() => (hasChanged = true)).observe(document, everything);

/** Note the text that is shown now, and return it with the items and the board's lattice. */
function look() {
  const items = visibleItems();
  const lattice = grid && locateGrid(grid, items);
  const lines = linesOf(items, (item) => Boolean(lattice && cellUnder(item, lattice)));
  const screen = [...lines, ...events.canvasTexts.keys()];
  if (String(screen) !== String(events.screens.at(-1))) events.screens.push(screen);
  if (events.canvasTexts.size) canvasControls = new Map(events.canvasTexts);
  events.canvasTexts.clear();
  return { items, lattice, lines };
}

/** Bring CSS animations to their end. Under the real clock, only endless ones are stopped. */
async function finishAnimations() {
  for (let round = 0; round < 10; round++) {
    const brief = [];
    for (const animation of document.getAnimations()) {
      if (animation.playState !== "running" || !animation.playbackRate) continue;
      const { endTime } = animation.effect.getComputedTiming();
      if (endTime === Infinity) animation.cancel();
      else if (endTime <= LONGEST_ANIMATION) brief.push({ animation, endTime });
      else if (clock) animation.pause();
    }
    if (!brief.length) return;
    if (!clock) {
      await Promise.race([
        Promise.allSettled(brief.map(({ animation }) => animation.finished)),
        sleep(SLICE),
      ]);
      look();
      continue;
    }
    // A message that fades in and out again can be read only on the way.
    const keyframed = brief.filter(
      ({ animation }) =>
        !(animation instanceof CSSTransition) && animation.effect.target?.textContent.trim(),
    );
    for (const { animation, endTime } of keyframed) animation.currentTime = endTime / 2;
    if (keyframed.length) look();
    for (const { animation, endTime } of brief) {
      longestAnimation = Math.max(longestAnimation, endTime);
      animation.finish();
    }
    if (brief.some(({ animation }) => isAwaited(animation))) await nextFrame();
    await nextTask();
  }
}

/** Let some milliseconds pass, unless the page asks to reload or to leave. */
async function pass(milliseconds) {
  for (let left = milliseconds; left > 0 && !events.navigation; left -= SLICE) {
    const slice = Math.min(left, SLICE);
    await (clock ? clock.run(slice) : sleep(slice));
    if (hasChanged || events.canvasTexts.size) {
      hasChanged = false;
      await finishAnimations();
      if (left > SLICE) look();
    }
  }
}

/** Wait for the page to answer a click, and return how long that takes on a real clock. */
async function waitForAnswer(milliseconds, isHurried) {
  const start = clock?.now();
  longestAnimation = 0;
  await pass(milliseconds);
  if (!clock || isHurried) return milliseconds;
  const more = clock.timeUntilLastTimeout(start, start + LONGEST_TIMEOUT);
  if (!more) return Math.max(milliseconds, longestAnimation);
  look();
  await pass(more + SLICE); // What that timeout shows may start out transparent.
  return Math.max(milliseconds + more + SLICE, longestAnimation);
}

/** Return a snapshot of the page, with all that has happened since the last. */
async function read(milliseconds = 0) {
  await finishAnimations();
  const { items, lattice, lines } = look();
  postponed = events.navigation;
  events.navigation = null;
  return {
    looks: lattice && looksOf(lattice, items),
    lines,
    screens: events.screens.splice(0),
    errors: events.errors.splice(0),
    answers: events.answers.splice(0),
    seconds: milliseconds / 1000,
    navigation: postponed?.url ?? null,
  };
}

/** Return the point to click for a column, scrolled into view, or null if there is none. */
function pointFor(column, { row, buttons }, mayScroll = true) {
  const items = visibleItems();
  const lattice = locateGrid(grid, items);
  if (!lattice) return null;
  const { xs, ys } = lattice;
  let point = { x: xs[column], y: ys[row] ?? ys.at(-1) - 0.85 * pitchOf(ys) };
  if (buttons !== null) {
    const found = rowsOfButtons(lattice, items)[buttons];
    // The button of a full column may be gone, and the others are still where they were.
    if (found)
      buttonPlaces.set(buttons, { xs: found.xs.map((x) => x - xs[0]), y: found.y - ys[0] });
    const places = buttonPlaces.get(buttons);
    if (!places) return null;
    point = { x: xs[0] + places.xs[column], y: ys[0] + places.y };
  }
  if (mayScroll && (point.y < 0 || point.y >= innerHeight)) {
    window.scrollBy({ top: point.y - innerHeight / 2, behavior: "instant" });
    return pointFor(column, { row, buttons }, false);
  }
  return { x: Math.round(point.x), y: Math.round(point.y) };
}

/** Return the element that has this label or, failing that, matches it as a CSS selector. */
function findControl(label) {
  const items = visibleItems();
  const controls = controlsOf(items).sort((a, b) => b.isButton - a.isButton);
  const wanted = label.toLowerCase();
  const exact = controls.find((control) => control.label.toLowerCase() === wanted);
  if (exact) return exact.element;
  try {
    const selected = items.find((item) => item.element.matches(label));
    if (selected) return selected.element;
  } catch {
    // It is no selector.
  }
  return controls.find((control) => control.label.toLowerCase().includes(wanted))?.element;
}

function isUncovered(element) {
  const { x, y } = middle(element.getBoundingClientRect());
  const top = element.getRootNode().elementFromPoint(x, y);
  return top === null || element.contains(top) || top.contains(element);
}

/** Set a field as typing does, in a way that React notices too. */
function setValue(element, value) {
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(element), "value").set.call(element, value);
  for (const name of ["input", "change", "keyup"])
    element.dispatchEvent(new Event(name, { bubbles: true }));
}

const commands = {
  pointFor,
  mirrorRandomNumbers,
  resume: () => resumeNavigation(postponed),

  /** Find the board among the elements, or else in a screenshot, and return its description. */
  async findGrid(screenshot) {
    const items = visibleItems();
    const lattice = screenshot
      ? await latticeInPicture(screenshot, settings.columns)
      : latticeOfElements(items, settings.columns);
    return lattice && describeGrid(lattice, items);
  },

  async wait(milliseconds) {
    hasChanged = true;
    await pass(milliseconds);
    return read();
  },

  /** Wait for the answer to a click of the real mouse. */
  async afterClick(milliseconds, isHurried) {
    hasChanged = true;
    return read(await waitForAnswer(milliseconds, isHurried));
  },

  /** Make a whole move with the scripted mouse, and park it so that no preview is read as a disc. */
  async drop(column, aim, milliseconds, isHurried) {
    const point = pointFor(column, aim);
    if (point) await commands.click(point);
    const taken = await waitForAnswer(milliseconds, isHurried);
    if (hasChanged || events.canvasTexts.size) look();
    await hoverAt(PARKING_PLACE);
    await pass(20);
    return read(taken);
  },

  /** Give the page a frame in which to notice where the mouse is. */
  hover: () => (clock ? clock.run(20) : nextFrame()),

  async click(point) {
    await hoverAt(point);
    await commands.hover();
    await clickAt(point);
  },

  controls() {
    const controls = controlsOf(visibleItems()).filter(({ element }) => isUncovered(element));
    const drawn = [...canvasControls.keys()].map((label) => ({ label, isButton: false }));
    return [...controls.map(({ label, isButton }) => ({ label, isButton })), ...drawn];
  },

  /** Return the point to click for a control, or null. An option of a list is chosen at once. */
  pointForControl(label, acceptsRematch) {
    events.acceptsRematch = acceptsRematch;
    if (canvasControls.has(label)) {
      const { canvas, x, y } = canvasControls.get(label);
      const box = canvas.getBoundingClientRect();
      return {
        x: box.left + (x * box.width) / canvas.width,
        y: box.top + (y * box.height) / canvas.height,
      };
    }
    const element = findControl(label);
    if (!element) return null;
    if (element.localName === "option") {
      setValue(element.closest("select"), element.value);
      return PARKING_PLACE;
    }
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    // A click on a covered control would go to whatever covers it, which may be the board.
    return isUncovered(element) ? middle(element.getBoundingClientRect()) : null;
  },

  /** Type into the empty text fields: the dialect's answers, or else names, colours and sizes. */
  fillFields() {
    const answer = newAnswerer(settings);
    const pickedColours = ["#ff0000", "#ffff00"];
    for (const { element } of visibleItems()) {
      if (element.localName !== "input" || element.readOnly || element.disabled) continue;
      if (element.type === "color" && element.value === "#000000") {
        setValue(element, pickedColours.shift() ?? "#0000ff");
      }
      if (!["text", "number"].includes(element.type) || element.value) continue;
      const label = element.labels[0]?.innerText ?? "";
      setValue(element, answer(`${label} ${element.placeholder} ${element.id || element.name}`));
    }
  },
};

/** Run a command on the described grid. JSON is much quicker to send than Playwright's values. */
async function run(request) {
  const { command, values, described } = JSON.parse(request);
  grid = described?.xs.length ? described : null;
  return JSON.stringify((await commands[command](...values)) ?? null);
}

Object.defineProperty(window, "__c4spec", { value: run });
