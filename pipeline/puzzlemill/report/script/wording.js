// Numbers and lists as a sentence has them.

export const grouped = (number) => number.toLocaleString("en");
export const counted = (number, one, many = `${one}s`) =>
  `${grouped(number)} ${Number(number) === 1 ? one : many}`;
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const mean = (numbers) => sum(numbers) / numbers.length;
/** Below this many observations a standard error is itself too uncertain to judge a difference by. */
export const MIN_SAMPLE_SIZE = 30;
export const sentenceCase = (text) => text[0].toUpperCase() + text.slice(1);
export const inGuesses = (number) => counted(number, "guess", "guesses");
export const rankOf = (rank, total) => `${grouped(rank)} of ${grouped(total)}`;

export function signed(number, digits = 2) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : `${number < 0 ? "−" : "+"}${size}`;
}

/** Only what is certain reads 100%, and only what cannot happen reads 0%. */
export function percent(share) {
  if (share === 0 || share === 1) return `${100 * share}%`;
  if (share > 0.999) return "over 99.9%";
  if (share < 0.00001) return "under 0.001%";
  if (share > 0.99) return `${(100 * share).toFixed(1)}%`;
  return `${share < 0.01 ? Number((100 * share).toPrecision(2)) : (100 * share).toPrecision(2)}%`;
}

/** A chance that is too small to read as a percentage is worded as "1 in N". */
export const formatChance = (chance) =>
  chance > 0 && chance < 0.001 ? `1 in ${grouped(Number((1 / chance).toPrecision(2)))}` : percent(chance);

/** A template that may hold elements, and go on over several lines. */
export const say = (texts, ...values) => texts.map((text, i) => [text.replace(/\n */g, " "), values[i]]);

/** Those of the items that are there. */
export const joined = (items, gap = " ") => items.filter(Boolean).map((item, i) => [i > 0 && gap, item]);

/** "A, B and C", or "A, B and 5 more" where the total is larger. The items may be elements. */
export function listed(items, total = items.length) {
  const shown = total > items.length ? [...items, `${grouped(total - items.length)} more`] : items;
  return shown.map((item, i) => [i === 0 ? "" : i === shown.length - 1 ? " and " : ", ", item]);
}

const localeOf = (language) => ["tr", "az"].includes(language) ? "tr" : "en";

/** A letter whose capital would be two, as ß's is, stays as it is. */
export function capitals(text, language) {
  return Array.from(text, (letter) => {
    const capital = letter.toLocaleUpperCase(localeOf(language));
    return capital.length === letter.length ? capital : letter;
  }).join("");
}

/** What a reader typed, as words are stored. */
export const asStored = (text, language) =>
  text.trim().replace(/[\s,+]+/g, " ").toLocaleLowerCase(localeOf(language)).normalize();

export const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");
