// Dates as a reader types them into a search. Dates in the data are ISO strings.

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const DAY_OFFSETS = new Map([["today", 0], ["yesterday", -1]]);
// What each number of a search may be, in order: y is a year, Y its last two digits, m a month and d a day.
const NUMERIC_FORMS = "y d ym my md dm ymd mdy dmy mdY dmY Ymd".split(" ");
const NAMED_MONTH_FORMS = ["", "y", "d", "dy", "yd", "dY"];

/** By the reader's clock and time zone. */
export function getLocalDate(dayOffset = 0) {
  const date = new Date();
  date.setDate(date.getDate() + dayOffset);
  return date.toLocaleDateString("sv");
}

export const isMonthName = (text) => MONTHS.includes(text);

const findName = (names, token) => names.findIndex((name) => token.length >= 3 && name.startsWith(token));

/** A predicate over dates for a lower-case text that names a day, a month or a year, or else null.
 * An ambiguous text matches each reading: 12/11/26 is 11 December and 12 November. */
export function parseDateSearch(text) {
  if (DAY_OFFSETS.has(text)) {
    const localDate = getLocalDate(DAY_OFFSETS.get(text));
    return (date) => date === localDate;
  }
  const tokens = text
    .replace(/(?<=\d)[t ]\d\d?:\d\d.*/, "")
    .replace(/\b(\d{4})(\d\d)(\d\d)\b/, "$1-$2-$3")
    .replace(/(?<=\d)(st|nd|rd|th)\b|\b(the|of|on)\b/g, " ")
    .match(/\d+|[^\d\s,./'’-]+/g) ?? [];
  const numbers = tokens.filter((token) => /\d/.test(token)).map(Number);
  const words = tokens.filter((token) => !/\d/.test(token));
  const [months, weekdays] = [MONTHS, WEEKDAYS].map((names) =>
    words.map((word) => findName(names, word)).filter((index) => index >= 0)
  );
  const forms = (months.length > 0 ? NAMED_MONTH_FORMS : ["", ...NUMERIC_FORMS])
    .filter((form) => form.length === numbers.length);
  if (tokens.length === 0 || months.length + weekdays.length < words.length || forms.length === 0) {
    return null;
  }
  return (date) => {
    if (!date) return false;
    const [y, m, d] = date.split("-").map(Number);
    const parts = { y, m, d, Y: y % 100 };
    return months.every((month) => month === m - 1) &&
      weekdays.every((weekday) => weekday === new Date(date).getUTCDay()) &&
      forms.some((form) => numbers.every((number, i) => number === parts[form[i]]));
  };
}
