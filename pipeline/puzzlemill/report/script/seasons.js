// What games played day after day have in common: the backtest's, and those of a log.

import { guessesChart, plot, timeAxis } from "./charts.js";
import { mean, say } from "./wording.js";

/** Options of `finder` for rows that have a date and an answer. A hidden answer matches no search. */
export const getDaySearch = (game) => ({
  placeholder: "a day or an answer",
  has: ({ date, answer }, term) => !game.isHidden(date) && answer?.includes(term),
  getDates: ({ date }) => [date],
});

/** "A and B rather than C", where some of these first guesses are not the verdict's. */
export function otherOpeners(game, openers) {
  const others = [...new Set(openers)].filter((opener) => opener && opener !== game.verdict?.opener);
  return game.verdict && others.length > 0 &&
    say`${game.openers(others)} rather than ${game.word(game.verdict.opener)}`;
}

/** Of one column of the games. A short season shows each game, and a long one their recent average. */
export function seasonChart(game, games, column, { unit, title, yTitle }) {
  const xAxis = timeAxis(games.map(({ date }) => date), `${unit}s`);
  const values = games.map((each) => each[column]);
  const span = games.length >= 90 ? 30 : games.length >= 28 ? 7 : 1;
  const averages = (name, over) => {
    const points = games.map(({ date }, i) => {
      const y = mean(values.slice(Math.max(i + 1 - over, 0), i + 1));
      return { x: xAxis.positions[i], y, tip: `${date ?? `${unit} ${i + 1}`}: ${y.toFixed(2)}` };
    });
    return { name, line: over > 1, points: points.slice(span - 1) };
  };
  const recent = averages(span > 1 ? `last ${span} ${unit}s` : `each ${unit}`, span);
  const series = [recent, averages("average so far", Infinity)];
  return plot({ title, about: game.name, axes: [xAxis, yTitle], series, wide: true });
}

export function turnsChart(game, games, chart) {
  const counts = Array(Math.max(...games.map(({ turns }) => turns))).fill(0);
  for (const { turns } of games) counts[turns - 1]++;
  return guessesChart(counts, game.rules.max_guesses, { about: game.name, ...chart });
}
