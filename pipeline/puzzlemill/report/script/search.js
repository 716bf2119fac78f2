// Which rows a search matches, by their text and by their dates.

import { isMonthName, parseDateSearch } from "./dates.js";

/** A row matches if it `has` each term of `text`, except for terms that together name one of its dates. */
export function searchRows(rows, text, has, getDates = null) {
  const terms = text.split(" ");
  const textMatches = rows.filter((row) => terms.every((term) => has(row, term)));
  // Letters such as "mar" or "sun" are part of a word before they are an abbreviation.
  if (!getDates || (textMatches.length > 0 && !/\d/.test(text) && !isMonthName(text))) return textMatches;
  const predicates = new Map();
  const matchesDate = (row, dateText) => {
    if (!predicates.has(dateText)) predicates.set(dateText, parseDateSearch(dateText));
    return predicates.get(dateText) !== null && getDates(row).some(predicates.get(dateText));
  };
  return rows.filter((row) => {
    const otherTerms = terms.filter((term) => !has(row, term));
    return otherTerms.length === 0 || matchesDate(row, text) || matchesDate(row, otherTerms.join(" "));
  });
}
