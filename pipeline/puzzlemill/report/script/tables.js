// Rows to show, page through, search and order.

import { button, choice, controls, searchBox } from "./controls.js";
import { make } from "./dom.js";
import { searchRows } from "./search.js";
import { code, note } from "./widgets.js";
import { asStored, grouped, rankOf, say, withoutAccents } from "./wording.js";

export const textColumn = (title, cell) => ({ title, cell, style: "" });
export const numberColumn = (title, cell) => ({ title, cell, style: "number" });

/** Columns may be in lists, and false leaves one out. main.js stacks a table that is too wide. */
export function table(rows, columns) {
  const shown = columns.flat().filter(Boolean);
  const head = shown.map(({ title, style }) => make(`th.${style}`, { scope: "col" }, title));
  const cellOf = (row, { cell, style }, i) =>
    make(`td.${style}`, { "data-title": head[i].textContent }, cell(row));
  const body = rows.map((row) => make("tr", shown.map((column, i) => cellOf(row, column, i))));
  return make("div.scroll", make("table", make("thead", make("tr", head)), make("tbody", body)));
}

/** One page of the rows, drawn by `draw`, and buttons to turn it. */
export function paged(place, rows, size, draw, field = "page") {
  const last = Math.max(Math.ceil(rows.length / size), 1);
  const page = Math.min(Math.max(parseInt(place.fields[field]) || 1, 1), last);
  const first = (page - 1) * size;
  const shown = rows.slice(first, first + size);
  const turnTo = (to) => to >= 1 && to <= last && (() => place.go({ [field]: to }));
  const turner = last > 1 && controls(
    button(`previous-${field}`, "Previous", turnTo(page - 1)),
    button(`next-${field}`, "Next", turnTo(page + 1)),
    make("span.note", { role: "status" }, grouped(first + 1), "–", rankOf(first + shown.length, rows.length)),
  );
  return make("div", turner, draw(shown));
}

/** An order by what `key` gives of a row, the least first. Rows without that come last. */
export function least(name, title, key, sign = 1) {
  const ofRow = (row) => sign * (key(row) ?? sign * Number.MAX_VALUE);
  return { name, title: `${title} first`, compare: (a, b) => ofRow(a) - ofRow(b) };
}

export const most = (name, title, key) => least(name, title, key, -1);
export const LATEST = most("latest", "Latest", ({ date }) => date && Date.parse(date));

/** `has` and `getDates` are as for `searchRows`. `missing(text)` says where else to look. */
export function finder(owner, place, rows, { has, missing, draw, size, ...more }) {
  const { placeholder = "some letters", menus = null, getDates = null } = more;
  const orders = more.orders?.filter(Boolean);
  const order = orders?.find(({ name }) => name === place.fields.order) ?? orders?.[0];
  const typed = asStored(place.fields.find ?? "", owner.language);
  const matching = (text) => searchRows(rows, text, has, getDates);
  let found = typed ? matching(typed) : rows;
  if (found.length === 0) found = matching(withoutAccents(typed));
  const sorter = order && choice(place, "order", "Order", orders, order);
  return [
    controls(menus, searchBox(place, "find", "Find", placeholder), sorter),
    found.length === 0
      ? make("p", { id: "missing" }, missing(typed))
      : paged(place, order ? found.toSorted(order.compare) : found, size, draw),
  ];
}

export const leftOut = (shown, total, what) =>
  shown < total && note(say`To stay small, the page has ${grouped(shown)} of the ${grouped(total)} ${what}.
    ${code("puzzlemill query")} has them all.`);
