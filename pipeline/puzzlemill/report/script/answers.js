// The answers: how likely each is, how hard for people, and how a guess's colours divide them.

import { parseDateSearch } from "./dates.js";
import { finder, least, leftOut, most, numberColumn, paged, table, textColumn } from "./tables.js";
import { badge, card, code, day, note } from "./widgets.js";
import { counted, grouped, joined, listed, percent, say, sentenceCase, sum } from "./wording.js";

const cutNote = (game) => leftOut(game.answers.length, game.data.answers.total, "answers");
const weightOf = (rows) => sum(rows.map(({ weight }) => weight));

function renderUsedBadge(game, word) {
  const dates = game.getAnswerDates(word);
  const knownDates = dates.filter(Boolean).map(day);
  return dates.length > 0 &&
    [" ", badge("plain", ["used ", knownDates.length > 0 ? listed(knownDates) : "before"])];
}

/** The real game seldom repeats an answer, which its weights alone cannot know. */
const pastCaveat = ({ rules, data }) =>
  rules.fitted_until && !rules.as_of && data.answers.past === 0 &&
  say`These weights do not know which words have been used, until the config has ${code("past_answers")}.`;

export const scaleCaveat = ({ data: { answers } }) => answers.caveat && `${sentenceCase(answers.caveat)}.`;

export function likeliestFinding(game) {
  const { level, weighted } = game.data.answers;
  const likeliest = game.answers.slice(0, 3).filter(({ weight }) => weight > 0);
  // A hidden answer's substitute weight changes the total, which the Answers view also divides by.
  const totalWeight = game.hasAllAnswers ? weightOf(game.answers) : 1;
  const formatShare = ({ weight }) => percent(weight / totalWeight);
  const named = (row) => say`${game.word(row.word)} (${formatShare(row)})${renderUsedBadge(game, row.word)}`;
  return weighted && [
    game.link({ view: "answers" }, "Likeliest answers"),
    level > 3
      ? `${grouped(level)} answers share the highest chance, ${formatShare(likeliest[0])} each.`
      : [listed(likeliest.map(named)), "."],
    pastCaveat(game),
  ];
}

const HARDEST = most("hardest", "Hardest", (row) => row.human_guesses);
const EASIEST = least("easiest", "Easiest", (row) => row.human_guesses);
const LIKELIEST = most("likeliest", "Likeliest", (row) => row.weight);

/** The very hardest are words that few know, and that are as unlikely to come up. */
export function hardestFinding(game) {
  if (!game.data.answers.rated) return null;
  const likely = game.answers.filter(({ weight }) => weight >= 0.5 / game.data.answers.possible);
  const named = ({ word, human_guesses, human_loss }) =>
    say`${game.word(word)} (${human_guesses.toFixed(2)}, and ${percent(human_loss)} lose)`;
  return [
    game.link({ view: "answers", order: "hardest" }, "Hardest answers"),
    likely.length < game.answers.length ? "Unlikely answers aside, a" : "A",
    say`model of how people play expects the most guesses for
      ${listed(likely.toSorted(HARDEST.compare).slice(0, 3).map(named))}.`,
    scaleCaveat(game),
  ];
}

/** How hard the answer is that `answerOf` gives for a row. */
export const difficultyColumns = (answerOf = (row) => row) => [
  numberColumn("people's guesses", (row) => answerOf(row)?.human_guesses?.toFixed(2)),
  numberColumn(
    "people who lose",
    (row) => Number.isFinite(answerOf(row)?.human_loss) && percent(answerOf(row).human_loss),
  ),
  numberColumn("percentile", (row) => answerOf(row)?.percentile?.toFixed(1)),
];

function describeMissingAnswer(game, text) {
  if (/\d/.test(text) || (parseDateSearch(text) && !game.isOpener(text))) {
    const dates = game.data.past.columns.date.filter(Boolean);
    return dates.length === 0
      ? "This game has no dated past answers."
      : say`No answer here has that date. The past answers run from ${day(dates[0])} to ${
        day(dates.at(-1))
      }.`;
  }
  const reason = game.answer(game.meant(text))
    ? "does not fit these colours"
    : "is no answer, nor part of one";
  return say`${game.word(text)} ${reason}.`;
}

/** `show` draws a word. The chances are among these answers. */
export function answersTable(game, answers, place, show, withDifficulty = false) {
  const whole = weightOf(answers);
  const familyOf = ({ family, family_size }) => family && say`${game.word(family)} (${family_size})`;
  const shown = [
    textColumn("answer", (row) => [show(row.word), renderUsedBadge(game, row.word)]),
    numberColumn("chance", ({ weight }) => percent(weight / whole)),
    withDifficulty && [...difficultyColumns(), textColumn("trap family", familyOf)],
  ];
  const hasDates = game.data.past.columns.date.some(Boolean);
  const getLastUse = ({ word }) => Date.parse(game.getAnswerDates(word).at(-1)) || null;
  const orders = withDifficulty ? [LIKELIEST, HARDEST, EASIEST] : [LIKELIEST];
  if (hasDates && answers === game.allAnswers) orders.push(most("latest", "Latest used", getLastUse));
  const found = finder(game, place, answers, {
    placeholder: hasDates ? "letters or a day" : "some letters",
    has: ({ word }, term) => word.includes(term),
    getDates: ({ word }) => game.getAnswerDates(word),
    missing: (text) => describeMissingAnswer(game, text),
    orders: orders.length > 1 ? orders : null,
    size: 15,
    draw: (rows) => table(rows, shown),
  });
  return [found, cutNote(game)];
}

/** The answers by the colours that an opener or a guess gets. `pick(pattern, tiles)` may make these a button. */
export function groupsTable(game, opener, answers, place, pick = (_pattern, tiles) => tiles) {
  if (!game.hasAllAnswers) return cutNote(game);
  const guesses = opener.split(" ");
  const coloursOf = ({ word }) => guesses.map((guess) => game.feedback(guess, word)).join(" ");
  const groups = [...Map.groupBy(answers, coloursOf)].map(([colours, members]) => ({ colours, members }));
  groups.sort((a, b) => b.members.length - a.members.length || a.colours.localeCompare(b.colours));
  const tiles = (colours) => colours.split(" ").map((pattern, i) => game.tileRow(guesses[i], pattern));
  const shown = [
    textColumn("colours", ({ colours }) => pick(colours, joined(tiles(colours)))),
    numberColumn("answers", ({ members }) => grouped(members.length)),
    numberColumn("chance", ({ members }) => percent(weightOf(members) / weightOf(answers))),
    textColumn(
      "such as",
      ({ members }) => joined(members.slice(0, 3).map(({ word }) => game.word(word)), ", "),
    ),
  ];
  const about = `${counted(groups.length, "colouring")}, the largest group first.`;
  return [
    note(about, "A square is green, a circle yellow."),
    paged(place, groups, 10, (rows) => table(rows, shown), "groups"),
  ];
}

export function answersView(game, place) {
  const { weighted, rated } = game.data.answers;
  const about = note(
    weighted
      ? "The chance that each is the next answer, by this game's weights."
      : "All that are possible are equally likely.",
    pastCaveat(game),
    rated
      ? "People's guesses are a model's, with a lost game as one more than the turns."
      : say`For how hard each is for people, add ${code("difficulty: {}")} to the game's config.`,
    scaleCaveat(game),
  );
  return card("Answers", about, answersTable(game, game.allAnswers, place, (word) => game.word(word), rated));
}
