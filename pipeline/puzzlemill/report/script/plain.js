// Any table that has no view of its own, drawn from its declaration. Its owner is a game or an archive.

import { make } from "./dom.js";
import { finder, leftOut, numberColumn, table, textColumn } from "./tables.js";
import { card, code, definitions, note } from "./widgets.js";
import { counted, grouped, joined, say, sentenceCase } from "./wording.js";

const spaced = (name) => name.replaceAll("_", " ");
export const titleOf = ({ name }) => sentenceCase(spaced(name));
export const plainLink = (owner, plain) => owner.link({ view: plain.name }, titleOf(plain));

/** A meaning is Markdown, of which only code and links occur. */
const worded = (meaning, nothing = "blank") =>
  meaning.replace(/\[(.*?)\]\(.*?\)/g, "$1").replace(/\bnull\b/g, nothing).split("`")
    .map((part, i) => i % 2 ? code(part) : part);

/** A blank among yes and no would read as no. */
const nullOf = (plain, name) => plain.flags.includes(name) ? "unknown" : undefined;

function cellText(value, hasDigits = !Number.isInteger(value)) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return hasDigits ? value.toFixed(4) : grouped(value);
  if (value === null || typeof value === "string") return value;
  return joined(Object.values(value).map((item) => cellText(item)), " · ");
}

/** A column named `opener` leads to each one's figures. */
export function plainTable(owner, plain, rows, except = "") {
  const column = ([name, cells]) => {
    const numbers = cells.filter((cell) => typeof cell === "number");
    const show = name === "opener" && owner.opener
      ? ({ opener }) => opener && owner.opener(opener)
      : (row) => cellText(row[name], !numbers.every(Number.isInteger)) ?? nullOf(plain, name);
    return name !== except && (numbers.length > 0 ? numberColumn : textColumn)(spaced(name), show);
  };
  return table(rows, Object.entries(plain.rows.columns).map(column));
}

const summaryOf = ({ summary, rows }) =>
  summary.length > 0
    ? summary.map(([label, text]) => make("div", label && `${sentenceCase(label)}: `, text))
    : `${counted(rows.total, "row")}.`;

export const plainFindings = (owner) =>
  owner.data.plain.map((plain) => [plainLink(owner, plain), summaryOf(plain)]);

export function plainView(owner, place, plain) {
  const all = owner.rows(plain.rows);
  const has = (row, term) => Object.values(row).flat().some((cell) => cell?.toLowerCase?.().includes(term));
  const missing = (text) => [
    `No row has “${text}”.`,
    "opener" in plain.meanings && owner.isOpener?.(text) &&
    say` See ${owner.opener(text)} for what is known of it.
      A stage that tries chosen openers takes it if its settings have ${code(`also: [${text}]`)}.`,
  ];
  const defined = ([name, meaning]) => [spaced(name), worded(meaning, nullOf(plain, name))];
  const rows = card(
    titleOf(plain),
    make("div.summary", summaryOf(plain)),
    note(say`A row for each ${worded(plain.row)}.`),
    finder(owner, place, all, { has, missing, size: 25, draw: (rows) => plainTable(owner, plain, rows) }),
    leftOut(all.length, plain.rows.total, "rows"),
  );
  return [rows, card("Its columns", definitions(Object.entries(plain.meanings).map(defined)))];
}
