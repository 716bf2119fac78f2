// The text and the boxes that views are made of.

import { make } from "./dom.js";
import { href } from "./place.js";
import { grouped, joined, listed } from "./wording.js";

export const COLOURS = ["grey", "yellow", "green"];

export const paragraph = (...sentences) => make("p", joined(sentences));
export const note = (...sentences) => make("p.note", joined(sentences));
export const strong = (text) => make("strong", text);
export const code = (text) => make("code", text);
export const day = (date) => date && make("time", date);
export const link = (fields, text) => make("a", { href: href(fields) }, text);
export const card = (title, ...content) => make("section.card", title && make("h2", title), content);
export const columns = (...cards) => make("div.columns", cards);
export const folded = (label, ...content) => make("details", make("summary", label), content);

/** `kind` is good, bad or plain. */
export const badge = (kind, text) => make(`span.badge.${kind}`, text);

/** One to paste into a shell. */
export function command(...parts) {
  const quoted = (part) => {
    if (/^[\p{L}\p{M}\p{N}_:=.-]+$/u.test(part)) return part;
    return /["$`\\!]/.test(part) ? `'${part.replaceAll("'", "'\\''")}'` : `"${part}"`;
  };
  return make("code.command", ["puzzlemill", ...parts.map(quoted)].join(" "));
}

/** "A, B and 5 more", where the reader can open the rest. `total` counts those that the page lacks too. */
export function openable(items, most, total = items.length, between = ", ") {
  const whole = (some, count) => between === ", " ? listed(some, count) : joined(some, between);
  if (items.length <= most + 1) return whole(items, total);
  const rest = folded(`and ${grouped(total - most)} more`, ": ", whole(items.slice(most), total - most));
  return [joined(items.slice(0, most), between), " ", rest];
}

/** Each entry is a term and its sentences, or false where there is nothing to say. */
export function definitions(entries, style = "terms") {
  const draw = ([term, ...sentences]) => [make("dt", term), make("dd", joined(sentences))];
  return make(`dl.${style}`, entries.filter(Boolean).map(draw));
}

export function tileRow(letters, pattern, size = "") {
  const spoken = letters.map((letter, i) => `${letter} ${COLOURS[pattern[i]]}`).join(", ");
  const tiles = letters.map((letter, i) => make(`span.tile.${COLOURS[pattern[i]]}`, letter));
  return make(`span.tiles.${size}`, { dir: "auto", role: "img", "aria-label": spoken }, tiles);
}
