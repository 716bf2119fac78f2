// The advice, replayed on real days.

import { difficultyColumns, scaleCaveat } from "./answers.js";
import { getDaySearch, otherOpeners, seasonChart, turnsChart } from "./seasons.js";
import { foldIfHidden } from "./spoilers.js";
import { finder, LATEST, least, leftOut, most, numberColumn, table, textColumn } from "./tables.js";
import { badge, card, day, note, paragraph } from "./widgets.js";
import { counted, grouped, joined, mean, MIN_SAMPLE_SIZE, percent, say } from "./wording.js";

const wasPlayed = ({ turns }) => turns !== null;
const spanOf = (days) => say`from ${day(days[0].date)} to ${day(days.at(-1).date)}`;

const hasPromise = (row) => wasPlayed(row) && Number.isFinite(row.expected_guesses);

/** The standard error is that of the mean difference between a day's turns and its `expected_guesses`. */
function describePromise(playedDays) {
  const days = playedDays.filter(hasPromise);
  if (days.length === 0) return null;
  const promised = mean(days.map(({ expected_guesses }) => expected_guesses));
  const differences = days.map(({ turns, expected_guesses }) => turns - expected_guesses);
  const bias = mean(differences);
  const standardError = Math.sqrt(mean(differences.map((each) => (each - bias) ** 2)) / (days.length - 1));
  const agreement = Math.abs(bias) <= 2 * standardError ? "within" : "beyond";
  return [
    `The forecasts promised ${promised.toFixed(3)}, and play achieved ${(promised + bias).toFixed(3)}`,
    days.length >= MIN_SAMPLE_SIZE
      ? ` ± ${standardError.toFixed(3)}: a difference ${agreement} two standard errors`
      : " (too few days to compare)",
    days.length < playedDays.length && `, on the ${counted(days.length, "day")} with a promise`,
    ".",
  ];
}

export function backtestFinding(game) {
  const days = game.rows(game.data.backtest);
  if (days.length === 0) return null;
  const [played, lost] = [days.filter(wasPlayed), days.filter(({ solved }) => !solved).length];
  const { fitted_until } = game.rules;
  const seen = days.filter(({ date }) => fitted_until && date <= fitted_until).length;
  const others = otherOpeners(game, played.map(({ guesses }) => guesses[0]));
  return [
    game.link({ view: "backtest" }, "Backtest"),
    say`Over ${counted(days.length, "real day")} ${spanOf(days)},`,
    played.length > 0
      ? say`knowing only earlier answers, the advice took ${mean(played.map(({ turns }) => turns)).toFixed(3)}
        guesses on average and lost ${lost ? counted(lost, "game") : "no game"}.`
      : "no game was played.",
    describePromise(played),
    played.length < days.length &&
    say`On ${counted(days.length - played.length, "day")} the answer was no legal
      guess, which counts as a loss but not in the average.`,
    others && say`It has days that open with ${others}: unless the config names an opener, a week takes the
      advice of its Monday, by the answers known then.`,
    seen > 0 &&
    say`But the weights use data from up to ${day(fitted_until)}, so ${grouped(seen)} of the
      days ${seen === 1 ? "is" : "are"} no fair test.`,
  ];
}

export function backtestView(game, place) {
  const [days, { rated }] = [game.rows(game.data.backtest), game.data.answers];
  const played = days.filter(wasPlayed);
  // With the table of answers, an answer's figures would give it away.
  const answerOf = ({ date, answer }) => game.isHidden(date) ? undefined : game.answer(answer);
  const guessesOf = ({ guesses, answer, turns }) =>
    turns === null ? say`${game.word(answer)} is not a legal guess` : game.word(guesses.join(" "));
  const shown = [
    textColumn("day", ({ date }) => day(date)),
    textColumn("guesses", (row) => foldIfHidden(game, row.date, guessesOf(row))),
    numberColumn("turns", ({ turns, solved }) => joined([!solved && badge("bad", "lost"), turns])),
    days.some(hasPromise) && numberColumn("promised", ({ expected_guesses }) => expected_guesses?.toFixed(3)),
    rated && difficultyColumns(answerOf),
    numberColumn("answer's chance", ({ date, probability }) => !game.isHidden(date) && percent(probability)),
  ];
  const orders = [
    LATEST,
    most("longest", "Longest games", ({ turns }) => turns ?? Number.MAX_VALUE),
    least("surprising", "Least expected", ({ probability }) => probability),
    rated && most("hardest", "Hardest for people", (row) => answerOf(row)?.human_guesses),
  ];
  const missing = () => say`No day matches. These run ${spanOf(days)}.`;
  const draw = (rows) => table(rows, shown);
  const each = card(
    "The advice, replayed on real days",
    paragraph(...backtestFinding(game).slice(1)),
    finder(game, place, days.toReversed(), { ...getDaySearch(game), missing, orders, size: 10, draw }),
    rated &&
      note("People's figures are a model's, and percentile 100 is the hardest answer.", scaleCaveat(game)),
    leftOut(days.length, game.data.backtest.total, "days"),
  );
  return played.length === 0 ? each : [
    each,
    seasonChart(game, played, "turns", { unit: "day", title: "Guesses over time", yTitle: "guesses" }),
    turnsChart(game, played, { unit: "day", title: "Guesses a day", wide: true }),
  ];
}
