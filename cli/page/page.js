// Draws the timelines in the page's JSON. Only the rows in view exist as elements, so the length
// of a kernel does not matter. The input's text only ever becomes text nodes.

/**
 * The types of `picture.rs`.
 * @typedef {{unit: number, start: number, end: number}} Work
 * @typedef {{start: number, end: number, cause: string, awaited: number | null}} Stall
 * @typedef {{place: string, text: string, issue: number, stalls: Stall[], work: Work[]}} Row
 * @typedef {{name: string, levels: [number, number][]}} Track
 * @typedef {{row: number, cycle: number, access: string}} Access
 * @typedef {{summary: string, producer: Access, victim: Access}} Crossing
 * @typedef {{name: string, summary: string, cycles: number, rows: Row[], units: Track[],
 *   counters: Track[], crossing: Crossing | null}} Timeline
 *
 * The cycles in view, and where a cycle lies across the chart.
 * @typedef {{from: number, to: number, width: number, x: (cycle: number) => number}} Axis
 * A long stretch in which nothing starts or ends, and the cycles cut from those before it.
 * @typedef {{start: number, end: number, cutBefore: number}} Gap
 */

const ROW = 17;
const TRACK = 17;
const RULER = 18;
const LONG_GAP = 1000;
const GAP_DRAWN = 25;
const HINT = "Black: issue. Amber: stall, with a dashed line to what it waited for. Grey: idle cycles, shortened. Click a row for more.";
const PALETTE = ["#2f6fde", "#1a9c6b", "#8a4fd1", "#0f9bb5", "#c2418f", "#6f8f1b", "#8c5a3c", "#4b5bab"];

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Timeline[]} */
const timelines = JSON.parse(byId("data").textContent ?? "");
const scroller = byId("scroller");
let shown = timelines[0];
let chosen = -1;
/** @type {Gap[]} */
let gaps = [];

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * @param {string} label
 * @param {number} row
 */
function button(label, row, className = "") {
  const onclick = () => choose(row, true);
  return Object.assign(document.createElement("button"), { textContent: label, className, onclick });
}

/** @param {number} unit */
const colour = (unit) => PALETTE[unit % PALETTE.length];
/** @param {Row} row */
const arrival = (row) => row.stalls[0]?.start ?? row.issue;
/** @param {Stall} stall */
const describe = ({ start, end, cause }) => `${end - start} on ${cause}`;
const chartLeft = () => Math.min(470, scroller.clientWidth * 0.42);
const rowsInView = () => Math.max(1, Math.floor((scroller.clientHeight - RULER) / ROW));

/**
 * The number of leading items that pass `test`.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} test
 */
function partition(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A hostile run can idle for millions of cycles. */
function findGaps() {
  const events = shown.rows.flatMap((row) => [row.issue, ...row.work.map(({ end }) => end)]);
  let cutBefore = 0;
  gaps = [];
  Float64Array.from(events).sort().reduce((start, end) => {
    if (end - start > LONG_GAP) {
      gaps.push({ start, end, cutBefore });
      cutBefore += end - start - GAP_DRAWN;
    }
    return end;
  });
}

/**
 * Where `cycle` lies once the gaps are shortened.
 * @param {number} cycle
 */
function squeezed(cycle) {
  const gap = gaps[partition(gaps, ({ start }) => start < cycle) - 1];
  if (!gap) return cycle;
  const length = gap.end - gap.start;
  return cycle - gap.cutBefore - Math.min(1, (cycle - gap.start) / length) * (length - GAP_DRAWN);
}

/** @param {number} position */
function unsqueezed(position) {
  const gap = gaps[partition(gaps, ({ start, cutBefore }) => start - cutBefore < position) - 1];
  if (!gap) return position;
  const share = Math.min(1, (position + gap.cutBefore - gap.start) / GAP_DRAWN);
  return position + gap.cutBefore + share * (gap.end - gap.start - GAP_DRAWN);
}

/**
 * The axis follows the rows in view.
 * @param {number} first
 * @param {number} end
 * @returns {Axis}
 */
function axisFor(first, end) {
  const from = arrival(shown.rows[first]);
  const { crossing } = shown;
  const crossed = crossing && first <= crossing.victim.row && crossing.victim.row < end;
  const last = Math.max(shown.rows[end - 1].issue, crossed ? crossing.producer.cycle : 0);
  const span = Number(byId("zoom").value) || Math.ceil((squeezed(last) - squeezed(from)) * 1.3) + 10;
  const width = scroller.clientWidth - chartLeft();
  const left = squeezed(from) - span / 100;
  /** @param {number} cycle */
  const x = (cycle) => Math.min(Math.max((squeezed(cycle) - left) / span, -0.1), 1.1) * width;
  return { from: unsqueezed(left), to: unsqueezed(left + span), width, x };
}

/**
 * @param {Element} chart
 * @param {Axis} axis
 */
function drawRuler(chart, axis) {
  const [left, right] = [squeezed(axis.from), squeezed(axis.to)];
  const rough = (right - left) / 8;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  for (const { start, end } of gaps.filter(({ start, end }) => end > axis.from && start < axis.to)) {
    add(chart, "rect", { class: "gap", x: axis.x(start), width: axis.x(end) - axis.x(start), height: "100%" });
  }
  for (let position = Math.ceil(left / step) * step; position < right; position += step) {
    const cycle = unsqueezed(position);
    add(chart, "line", { class: "grid", x1: axis.x(cycle), x2: axis.x(cycle), y2: "100%" });
    add(chart, "text", { class: "faint small", x: axis.x(cycle) + 3, y: 12 }, `${Math.round(cycle)}`);
  }
}

/**
 * @param {number} first
 * @param {number} end
 * @param {Axis} axis
 */
function drawRows(first, end, axis) {
  const svg = byId("rows");
  svg.replaceChildren();
  const stripes = add(svg, "g", {});
  const labels = add(svg, "svg", { class: "mark", width: chartLeft() - 8 });
  const chart = add(svg, "svg", { class: "mark", x: chartLeft(), width: axis.width });
  /** @param {number} index */
  const top = (index) => RULER + Math.min(Math.max(index - first, -2), end - first + 2) * ROW;
  /** @type {(from: number, to: number) => {x: number, width: number}} */
  const bar = (from, to) => ({ x: axis.x(from), width: Math.max(1.5, axis.x(to) - axis.x(from)) });
  drawRuler(chart, axis);
  const { crossing } = shown;
  for (let index = first; index < end; index++) {
    const { place, text, issue, stalls, work } = shown.rows[index];
    const y = top(index);
    const crossed = index === crossing?.producer.row || index === crossing?.victim.row;
    const state = index === chosen ? "chosen" : crossed ? "crossed" : "";
    const stripe = add(stripes, "rect", { class: `row ${state}`, y, width: "100%", height: ROW });
    stripe.addEventListener("click", () => choose(index, false));
    add(stripe, "title", {}, text);
    add(labels, "text", { class: "faint right", x: 58, y: y + 13 }, place);
    add(labels, "text", { x: 68, y: y + 13 }, text);
    work.forEach(({ unit, start, end: finish }, lane) => {
      const height = 11 / work.length;
      add(chart, "rect", { ...bar(start, finish), y: y + 3 + lane * height, height, fill: colour(unit), opacity: 0.75 });
    });
    for (const stall of stalls) {
      add(chart, "rect", { ...bar(stall.start, stall.end), class: "stall", y: y + 3, height: 11 });
      if (stall.awaited === null) continue;
      add(chart, "path", { class: "link", d: `M${axis.x(stall.end)} ${y + 3}V${top(stall.awaited) + ROW / 2}` });
    }
    add(chart, "rect", { class: "issue", x: axis.x(issue), width: 2, y: y + 2, height: 13 });
    if (stalls.length > 0 && work.length === 0) {
      add(chart, "text", { class: "faint small", x: axis.x(issue) + 6, y: y + 12 }, stalls.map(describe).join(", "));
    }
  }
  if (crossing && crossing.producer.row < end && crossing.victim.row >= first) {
    const accesses = [crossing.producer, crossing.victim];
    const points = accesses.map(({ row, cycle }) => [axis.x(cycle), top(row) + ROW / 2]);
    add(chart, "polyline", { class: "crossing", points: points.join(" ") });
    points.forEach(([x, y], which) => {
      add(chart, "circle", { class: "alarm", cx: x, cy: y, r: 5 });
      const [side, shift] = x > axis.width * 0.6 ? ["right", -9] : ["", 9];
      add(chart, "text", { class: `alarm ${side}`, x: x + shift, y: y + 4 }, accesses[which].access);
    });
  }
}

/** @param {Axis} axis */
function drawTracks(axis) {
  const svg = byId("tracks");
  svg.replaceChildren();
  const chart = add(svg, "svg", { x: chartLeft(), width: axis.width });
  [...shown.units, ...shown.counters].forEach(({ name, levels }, index) => {
    const start = Math.max(0, partition(levels, ([cycle]) => cycle <= axis.from) - 1);
    const seen = levels.slice(start, partition(levels, ([cycle]) => cycle < axis.to));
    const peak = seen.reduce((most, [, level]) => Math.max(most, level), 0);
    const floor = (index + 1) * TRACK;
    const steps = seen.map(([cycle, level]) => `H${axis.x(cycle)}V${floor - (level / (peak || 1)) * (TRACK - 3)}`);
    const isUnit = index < shown.units.length;
    /** @type {Record<string, string>} */
    const paint = isUnit ? { style: `fill:${colour(index)}` } : { class: "counter" };
    add(chart, "line", { class: "grid", x2: "100%", y1: floor, y2: floor });
    add(chart, "path", { ...paint, d: `M0 ${floor}${steps.join("")}H${axis.width}V${floor}Z` });
    add(svg, "text", { ...(isUnit && paint), class: "right", x: chartLeft() - 70, y: floor - 3 }, name);
    add(svg, "text", { class: "faint small right", x: chartLeft() - 8, y: floor - 3 }, `peak ${peak}`);
    if (index === 0 || index === shown.units.length) {
      add(svg, "text", { class: "faint", x: 10, y: floor - 3 }, isUnit ? "in flight" : "counters");
    }
  });
}

/** Shades each stretch of the whole run by the share of its cycles that are stalls. */
function drawOverview() {
  const svg = byId("overview");
  svg.replaceChildren();
  const buckets = 400;
  const size = squeezed(shown.cycles) / buckets;
  const stalled = new Array(buckets).fill(0);
  for (const row of shown.rows) {
    const [start, end] = [squeezed(arrival(row)), squeezed(row.issue)];
    for (let bucket = Math.floor(start / size); bucket * size < end && bucket < buckets; bucket++) {
      stalled[bucket] += Math.min(end, (bucket + 1) * size) - Math.max(start, bucket * size);
    }
  }
  const chart = add(svg, "svg", { viewBox: `0 0 ${buckets} 1`, preserveAspectRatio: "none" });
  const steps = stalled.map((cycles, bucket) => `V${1 - cycles / size}H${bucket + 1}`);
  add(chart, "path", { class: "stall", d: `M0 1${steps.join("")}V1Z` });
  add(svg, "rect", { id: "window", class: "window", height: "100%" });
  add(svg, "text", { class: "small mark", x: 10, y: 12 }, "stalls over the whole run");
}

function draw() {
  const first = Math.min(Math.round(scroller.scrollTop / ROW), shown.rows.length - 1);
  const end = Math.min(first + rowsInView(), shown.rows.length);
  const axis = axisFor(first, end);
  drawRows(first, end, axis);
  drawTracks(axis);
  const [left, right] = [axis.from, axis.to].map((cycle) => (squeezed(cycle) / squeezed(shown.cycles)) * 100);
  byId("window").setAttribute("x", `${left}%`);
  byId("window").setAttribute("width", `${Math.max(0.2, right - left)}%`);
}

/**
 * @param {number} index
 * @param {boolean} scroll
 */
function choose(index, scroll) {
  chosen = index;
  const { place, text, issue, stalls, work } = shown.rows[index];
  const facts = [`${place}: ${text}`, `issues at cycle ${issue}`];
  facts.push(...work.map(({ unit, end }) => `${shown.units[unit].name} until ${end}`));
  facts.push(...stalls.map((stall) => `stalled ${describe(stall)}`));
  const awaited = stalls.flatMap((stall) => stall.awaited ?? []);
  const links = awaited.map((row) => button(`for ${shown.rows[row].place}: ${shown.rows[row].text}`, row));
  byId("details").replaceChildren(facts.join(" · "), ...links);
  if (scroll) scroller.scrollTop = (index - Math.floor(rowsInView() * 0.6)) * ROW;
  draw();
}

function layOut() {
  byId("tracks").style.height = `${(shown.units.length + shown.counters.length) * TRACK + 4}px`;
  byId("spacer").style.height = `${Math.max(0, shown.rows.length - rowsInView()) * ROW}px`;
  draw();
}

/** @param {Timeline} timeline */
function show(timeline) {
  [shown, chosen, scroller.scrollTop] = [timeline, -1, 0];
  const { name, summary, rows, crossing } = timeline;
  document.title = `${name} – waveproof`;
  byId("summary").textContent = summary;
  byId("details").textContent = HINT;
  const stalls = rows.flatMap((row, index) => row.stalls.map((stall) => ({ stall, index, cycles: stall.end - stall.start })));
  const longest = stalls.sort((a, b) => b.cycles - a.cycles).slice(0, 5);
  const shortcuts = longest.map(({ stall, index }) => button(`${describe(stall)} at ${rows[index].place}`, index));
  byId("shortcuts").replaceChildren(stalls.length > 0 ? "Longest stalls:" : "No stalls.", ...shortcuts);
  if (crossing) {
    const { producer, victim } = crossing;
    byId("shortcuts").prepend(button(crossing.summary, victim.row, "hazard"), button("its producer", producer.row, "hazard"));
  }
  findGaps();
  drawOverview();
  layOut();
  if (crossing) choose(crossing.victim.row, true);
}

/** @param {KeyboardEvent} event */
function findNext(event) {
  const wanted = byId("find").value.trim().toLowerCase();
  if (event.key !== "Enter" || !wanted) return;
  const found = shown.rows.flatMap(({ place, text }, index) => (place === wanted || text.toLowerCase().includes(wanted) ? [index] : []));
  if (found.length > 0) choose(found.find((index) => index > chosen) ?? found[0], true);
  else byId("details").textContent = "No instruction matches.";
}

byId("timeline").append(...timelines.map(({ name }, index) => new Option(name, `${index}`)));
byId("timeline").onchange = () => show(timelines[Number(byId("timeline").value)]);
byId("zoom").onchange = draw;
byId("find").onkeydown = findNext;
byId("overview").onclick = (event) => {
  const cycle = unsqueezed((event.clientX / document.body.clientWidth) * squeezed(shown.cycles));
  choose(Math.min(partition(shown.rows, ({ issue }) => issue < cycle), shown.rows.length - 1), true);
};
scroller.onscroll = draw;
show(shown);
new ResizeObserver(layOut).observe(scroller);
