// Charts as SVG, drawn for the width that they will have so that their text keeps its size.

import { make } from "./dom.js";
import { note } from "./widgets.js";
import { counted, grouped } from "./wording.js";

// Series differ in shape as well as colour.
const MARKS = [
  "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  "m0-4.5l4.5 8h-9z",
  "m-3.5-3.5h7v7h-7z",
  "m0-5l5 5l-5 5l-5-5z",
  "m0 4.5l4.5-8h-9z",
  "m-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
  "m4.5 0l-8 4.5v-9z",
  "m-4.5 0l8 4.5v-9z",
];
const SAVED = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "font-size", "font-weight"];
const DAY = 86_400_000;
// About the width of a character, in pixels.
const CHARACTER = 7.5;

/** As page.css lays out cards: alone, or two abreast. */
function widthOf(wide) {
  const page = Math.min(document.documentElement.clientWidth, 1120);
  return Math.max(Math.round(wide || page < 900 ? page - 60 : page / 2 - 60), 240);
}

const text = (x, y, anchor, content, more = {}) =>
  make("text", { x, y, "text-anchor": anchor, "dominant-baseline": "central", ...more }, content);

/** The file stands alone: it has the title, a background, and the styles that the page gave it. */
function save(svg, title) {
  const copy = svg.cloneNode(true);
  const originals = [svg, ...svg.querySelectorAll("*")];
  [copy, ...copy.querySelectorAll("*")].forEach((node, i) => {
    const style = getComputedStyle(originals[i]);
    for (const name of SAVED) node.setAttribute(name, style.getPropertyValue(name));
    node.removeAttribute("class");
  });
  const { backgroundColor, color } = getComputedStyle(svg.closest(".card"));
  const drawn = svg.viewBox.baseVal;
  const [width, height] = [Math.max(drawn.width, CHARACTER * title.length) + 24, drawn.height + 52];
  copy.prepend(
    make("rect", { x: -12, y: -40, width, height, fill: backgroundColor }),
    text(0, -20, "start", title, { fill: color, "font-size": 14, "font-weight": 600 }),
  );
  const root = { viewBox: `-12 -40 ${width} ${height}`, width, height, "font-family": "sans-serif" };
  for (const [name, value] of Object.entries(root)) copy.setAttribute(name, value);
  const url = URL.createObjectURL(
    new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }),
  );
  make("a", { href: url, download: `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** What all charts have: a title, the axes' titles around the drawing's box, and a way to save it. */
function figure(heading, { width, left, top, bottom }, [xTitle, yTitle], drawing) {
  const { title, about, caption } = heading;
  const named = `${about}: ${title}`;
  const onclick = (event) => save(event.target.closest("figure").querySelector("svg"), named);
  const saver = make("button.save", { "aria-label": `Save as SVG: ${title}`, onclick }, "Save SVG");
  const svg = make(
    "svg.chart",
    { viewBox: `0 0 ${width} ${bottom + 44}`, role: "img", "aria-label": named },
    [
      drawing,
      text((left + width) / 2, bottom + 35, "middle", xTitle),
      text(-(top + bottom) / 2, 8, "middle", yTitle, { transform: "rotate(-90)" }),
    ],
  );
  return make("figure.card", make("figcaption", make("h2", title), saver), svg, caption && note(caption));
}

/** Each bar is {label, count, bad}, and counts `unit`s. `about` names the game or archive, for the saved file. */
export function barChart({ bars, xTitle, unit, wide = false, ...heading }) {
  const [width, left, top, bottom] = [widthOf(wide), 22, 20, 180];
  const step = (width - left) / bars.length;
  const most = Math.max(1, ...bars.map(({ count }) => count));
  const thickness = Math.min(0.75 * step, 64);
  const labelEvery = Math.ceil(20 / step);
  const hasCounts = step > 0.8 * CHARACTER * grouped(most).length;
  const draw = ({ label, count, bad }, i) => {
    const [x, height] = [left + (i + 0.5) * step, count && Math.max((bottom - top) * count / most, 1.5)];
    return make(
      bad ? "g.bar.bad" : "g.bar",
      make("title", `${label}: ${counted(count, unit)}`),
      make("rect", { x: x - thickness / 2, y: bottom - height, width: thickness, height, rx: 2 }),
      (hasCounts || count === most) &&
        text(x, bottom - height - 9, "middle", grouped(count), { class: "value" }),
      i % labelEvery === 0 && text(x, bottom + 13, "middle", label),
    );
  };
  return figure(heading, { width, left, top, bottom }, [xTitle, `${unit}s`], [
    make("line.grid", { x1: left, x2: width, y1: bottom, y2: bottom }),
    bars.map(draw),
  ]);
}

/** `counts[i]` games took i + 1 guesses. Those past `limit` are lost, and look it. */
export function guessesChart(counts, limit, chart) {
  // Every turn of a short game has its place, so that charts compare at a glance.
  const isShort = limit <= 8;
  const bars = Array.from({ length: Math.max(counts.length, isShort ? limit : 0) }, (_, i) => (
    { label: String(i + 1), count: counts[i] ?? 0, bad: i >= limit }
  )).slice(isShort ? 0 : counts.findIndex((count) => count > 0));
  const xTitle = bars.some(({ bad }) => bad) ? `guesses (more than ${limit} is a loss)` : "guesses";
  return barChart({ bars, xTitle, ...chart });
}

const extent = (values) => [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];

// An axis is {title, from, to, ticks: [{value, label}], scale}.

function numberAxis(title, values) {
  const [low, high] = extent(values);
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const first = Math.floor(low / step);
  const ticks = Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, i) => {
    const value = Number(((first + i) * step).toPrecision(10));
    return { value, label: value.toFixed(Math.max(-Math.floor(Math.log10(step)), 0)) };
  });
  return { title, from: ticks[0].value, to: ticks.at(-1).value, ticks };
}

/** Rank 1 is on top, and a fall from 2 to 20 is as long as one from 20 to 200. */
export function rankAxis(ranks) {
  const lowest = Math.max(extent(ranks)[1], 2);
  const steps = lowest > 200 ? [1] : [1, 2, 5];
  const round = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => steps.map((step) => step * power));
  const reached = round.slice(0, round.findIndex((rank) => rank >= lowest) + 1);
  const ticks = reached.map((value) => ({ value, label: grouped(value) }));
  return { title: "rank (log scale)", from: ticks.at(-1).value, to: 1, ticks, scale: Math.log };
}

/** For things in order, each with a date or none: by their dates if these rise, else evenly. */
export function timeAxis(dates, what) {
  const isDated = dates.every((date, i) => date && (i === 0 || date > dates[i - 1]));
  const positions = dates.map((date, i) => isDated ? Date.parse(date) / DAY : i);
  const [from, to] = [positions[0], positions.at(-1)];
  const parts = widthOf(true) < 500 ? 1 : 4;
  const values = Array.from({ length: parts + 1 }, (_, i) => Math.round(from + (to - from) * i / parts));
  const label = (value) =>
    isDated ? new Date(value * DAY).toISOString().slice(0, 10) : dates[value] ?? String(value + 1);
  const ticks = [...new Set(values)].map((value) => ({ value, label: label(value) }));
  return { title: isDated ? "day" : `${what}, in order`, from, to, ticks, positions };
}

const mark = (series, x, y, tip = null) =>
  make(`path.mark.series${series}`, { d: `M${x} ${y}${MARKS[series]}` }, tip && make("title", tip));

function legend(series, width) {
  let [x, y] = [0, 8];
  const entries = series.map(({ name }, i) => {
    const length = 28 + CHARACTER * name.length;
    if (x > 0 && x + length > width) [x, y] = [0, y + 19];
    const entry = [mark(i, x + 6, y), text(x + 16, y, "start", name)];
    x += length;
    return entry;
  });
  return { entries, height: y + 22 };
}

/** Each series is {name, points: [{x, y, tip, label}], line, dashed}. A null y breaks a line.
 * A title in an axis's place makes it one of plain numbers. */
export function plot({ axes, series, wide = false, ...heading }) {
  const points = series.flatMap(({ points }) => points);
  const axisOf = (axis, key) => axis.ticks ? axis : numberAxis(axis, points.map((point) => point[key]));
  const [xAxis, yAxis] = [axisOf(axes[0], "x"), axisOf(axes[1], "y")];
  const width = widthOf(wide);
  const key = legend(series, width);
  const left = 28 + CHARACTER * Math.max(...yAxis.ticks.map(({ label }) => label.length));
  const [right, top, bottom] = [width - 10, key.height, key.height + (wide ? 240 : 190)];
  const along = ({ from, to, scale = Number }, start, end) => (value) => {
    const share = (scale(value) - scale(from)) / (scale(to) - scale(from) || 1);
    return Number((start + (end - start) * share).toFixed(1));
  };
  const [x, y] = [along(xAxis, left, right), along(yAxis, bottom, top)];
  const anchorAt = (at, label) => {
    const half = CHARACTER * label.length / 2;
    return at + half > width ? "end" : at - half < left - 20 ? "start" : "middle";
  };
  const draw = ({ points, line, dashed }, i) => {
    const isGap = (at) => (points[at]?.y ?? null) === null;
    const steps = points.map((point, at) =>
      isGap(at) ? "" : `${isGap(at - 1) ? "M" : "L"}${x(point.x)} ${y(point.y)}`
    );
    // A long line is marked only where it starts and stops.
    const marked = points.filter((_, at) =>
      !isGap(at) && (!line || points.length <= 31 || isGap(at - 1) || isGap(at + 1))
    );
    return make(
      `g.series.series${i}`,
      line && make(dashed ? "path.line.dashed" : "path.line", { d: steps.join("") }),
      marked.map((point) => mark(i, x(point.x), y(point.y), point.tip)),
    );
  };
  // Marks and labels, each by its centre and half its size.
  const taken = points.map((point) => ({ x: x(point.x), y: y(point.y), w: 5, h: 5 }));
  const name = (point) => {
    const isSame = (other) => other.label === point.label && y(other.y) === y(point.y);
    if (points.find(isSame) !== point) return null;
    const [w, h] = [0.65 * CHARACTER * point.label.length, 8];
    const isFree = (at) =>
      at.x - w > left && at.x + w < width && at.y + h < bottom + 6 &&
      taken.every((other) =>
        Math.abs(other.x - at.x) >= other.w + w || Math.abs(other.y - at.y) >= other.h + h
      );
    const at = [[0, 1], [0, -1], [-1, 0], [1, 0], [-1, 1], [1, 1], [-1, -1], [1, -1]]
      .map(([dx, dy]) => ({ x: x(point.x) + dx * (w + 6), y: y(point.y) + dy * (h + 6), w, h })).find(isFree);
    if (at) taken.push(at);
    return at && text(at.x, at.y, "middle", point.label, { class: "value" });
  };
  return figure(heading, { width, left, top, bottom }, [xAxis.title, yAxis.title], [
    key.entries,
    yAxis.ticks.map(({ value, label }) => [
      make("line.grid", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      text(left - 8, y(value), "end", label),
    ]),
    xAxis.ticks.map(({ value, label }) => text(x(value), bottom + 15, anchorAt(x(value), label), label)),
    series.map(draw),
    points.filter(({ label }) => label).map(name),
  ]);
}
