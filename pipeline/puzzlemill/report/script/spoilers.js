// The rule against spoilers: the answer of the reader's date, and of every later date, is hidden on every view.
// A game's data is filtered before any view reads it. Played games remain, and views fold them with `foldIfHidden`.

import { toColumns, toRows } from "./columns.js";
import { folded } from "./widgets.js";
import { sum } from "./wording.js";

/** `firstHiddenDate` is null when the reader has asked to see everything. */
export const isHiddenDate = (date, firstHiddenDate) =>
  Boolean(date && firstHiddenDate) && date >= firstHiddenDate;

export const foldIfHidden = (game, date, content) =>
  game.isHidden(date) ? folded(`Show the game of ${date}`, " ", content) : content;

function removeHiddenRows(excerpt, firstHiddenDate) {
  const isHidden = (date) => isHiddenDate(date, firstHiddenDate);
  const hiddenCount = excerpt.columns.date?.filter(isHidden).length ?? 0;
  if (hiddenCount === 0) return excerpt;
  const rows = toRows(excerpt).filter(({ date }) => !isHidden(date));
  return { total: excerpt.total - hiddenCount, columns: toColumns(rows, excerpt) };
}

/** Of weights in descending order, the one at which half of their total is reached. */
function findWeightedMedian(weights) {
  let remaining = sum(weights) / 2;
  return weights.find((weight) => (remaining -= weight) <= 0);
}

/** A word's weight drops after its day, which would identify it, and can exclude it from Play. Each hidden answer
 * takes a peer's weight instead, so that it ties with one. Its peers are the unused words or, if it is a repeat,
 * the used ones. The weight is that nearest to its probability in the backtest, or else their weighted median. */
function restoreWeights({ answers, backtest }, hiddenAnswers, usedWords, firstHiddenDate) {
  const [allRows, hiddenWords] = [toRows(answers), new Set(hiddenAnswers)];
  const rows = allRows.filter(({ word }) => !hiddenWords.has(word));
  const [unusedWeights, usedWeights] = [false, true].map((isUsed) =>
    rows.filter(({ word }) => usedWords.has(word) === isUsed).map(({ weight }) => weight)
  );
  const hiddenDays = toRows(backtest).filter(({ date }) => isHiddenDate(date, firstHiddenDate));
  for (const row of allRows.filter(({ word }) => hiddenWords.has(word))) {
    const peerWeights = usedWords.has(row.word) ? usedWeights : unusedWeights;
    const target = hiddenDays.find(({ answer }) => answer === row.word)?.probability ||
      findWeightedMedian(peerWeights);
    const findNearer = (a, b) => Math.abs(b - target) < Math.abs(a - target) ? b : a;
    const weight = peerWeights.reduce(findNearer, peerWeights[0] ?? row.weight);
    const index = rows.findLastIndex((other) =>
      other.weight > weight || (other.weight === weight && other.word < row.word)
    );
    rows.splice(index + 1, 0, { ...row, weight });
  }
  return { ...answers, columns: toColumns(rows, answers) };
}

/** A snapshot knows the answers before its day. Its causes name them, and so do its falls in rank. */
function truncateHistory(history, firstHiddenDate, hiddenWords) {
  const removeHiddenWords = ({ words, total }) => {
    const visibleWords = words.filter((word) => !hiddenWords.has(word));
    return { words: visibleWords, total: total - words.length + visibleWords.length };
  };
  const snapshots = history.snapshots.filter(({ day }) => day <= firstHiddenDate).map((snapshot) => ({
    ...snapshot,
    // With a fixed `before`, an answer can count as past ahead of its day.
    word_changes: snapshot.word_changes.map((change) => ({ ...change, ...removeHiddenWords(change) })),
  }));
  const lines = toRows(history.lines).filter(() => snapshots.length > 1)
    .map((line) => ({ ...line, ranks: line.ranks.slice(0, snapshots.length) }));
  return {
    ...history,
    snapshots,
    current: Math.min(history.current, snapshots.length - 1),
    isCurrentHidden: history.current >= snapshots.length,
    lines: { total: lines.length, columns: toColumns(lines, history.lines) },
  };
}

/** A game's data without what reveals a hidden answer. `hiddenAnswers` lists the removed past answers. */
export function removeSpoilers(data, firstHiddenDate) {
  const plain = data.plain.map((table) => ({
    ...table,
    rows: removeHiddenRows(table.rows, firstHiddenDate),
  }));
  const past = removeHiddenRows(data.past, firstHiddenDate);
  const hiddenAnswers = data.past.columns.answer.filter((_, i) =>
    isHiddenDate(data.past.columns.date[i], firstHiddenDate)
  );
  const hasLaterSnapshot = Boolean(firstHiddenDate && (data.rules.as_of || data.past.total)) &&
    data.history?.snapshots.at(-1).day > firstHiddenDate;
  if (hiddenAnswers.length === 0 && !hasLaterSnapshot) return { ...data, plain, hiddenAnswers };
  const usedWords = new Set(past.columns.answer);
  const firstUses = new Set(hiddenAnswers).difference(usedWords);
  return {
    ...data,
    plain,
    past,
    hiddenAnswers,
    isAheadOfReader: true,
    answers: restoreWeights(data, hiddenAnswers, usedWords, firstHiddenDate),
    history: data.history && truncateHistory(data.history, firstHiddenDate, firstUses),
  };
}

/** What a diagnostic must not show: why a hidden day's game could not be reviewed, and each hidden answer, which
 * it would quote as Python's `repr` does. */
export const listHiddenTexts = (game) =>
  game.once("hidden texts", () => {
    const { hiddenAnswers, backtest, reviews } = game.data;
    const hiddenGames = [...game.rows(backtest), ...game.rows(reviews.games)].filter(({ date }) =>
      game.isHidden(date)
    );
    const answers = [...hiddenAnswers, ...hiddenGames.map(({ answer }) => answer)].filter(Boolean);
    return [...hiddenGames.map(({ error }) => error).filter(Boolean), ...answers.map((word) => `'${word}'`)];
  });
