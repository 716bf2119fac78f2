// How the rankings have moved, and why. A rank of null is an opener not tried, and 0 one that has no strategy.

import { plot, rankAxis, timeAxis } from "./charts.js";
import { choice, controls } from "./controls.js";
import { methodsOf } from "./methods.js";
import { finder, leftOut, numberColumn, table, textColumn } from "./tables.js";
import { card, columns, day, note, openable, paragraph } from "./widgets.js";
import { counted, grouped, rankOf, say, signed } from "./wording.js";

const LEADERS = 4;
const FALLERS = 4;

const linesOf = (game, name) => game.rows(game.data.history.lines).filter(({ ranking }) => ranking === name);

/** The current snapshot and another, the earlier day first: the one asked for, or else the one before it.
 * Moves go by the ratio of the ranks, as the chart draws them, and the largest fall is first. */
function comparison(game, { since = "", by = "" } = {}) {
  const { snapshots, current } = game.data.history;
  const asked = snapshots.findIndex(({ run }, at) => run === since && at !== current);
  const other = asked >= 0 ? asked : Math.abs(current - 1);
  const [from, to] = [Math.min(other, current), Math.max(other, current)];
  const methods = Object.values(methodsOf(game.rules.depth_steps));
  const rankings = methods.filter(({ name }) => linesOf(game, name).length > 0);
  const shared = rankings.filter(({ name }) => snapshots[from].ranked[name] && snapshots[to].ranked[name]);
  const ranking = rankings.find(({ name }) => name === by) ??
    shared.find(({ name }) => name === game.leading.ranking.name) ?? shared.at(-1) ?? rankings[0];
  const totalAt = (at) => snapshots[at].ranked[ranking.name];
  const lines = linesOf(game, ranking.name).map((line) => {
    const [before, after] = [line.ranks[from], line.ranks[to]];
    const below = Math.max(totalAt(from), totalAt(to)) + 1;
    const isCompared = before !== null && after !== null;
    const fall = isCompared ? Math.log((after || below) / (before || below)) : 0;
    return { ...line, before, after, isCompared, fall };
  }).sort((a, b) => b.fall - a.fall);
  const rankAt = (at, rank) => rank ? rankOf(rank, totalAt(at)) : "no way to always win";
  const falls = lines.filter(({ fall }) => fall > 0);
  const rises = lines.filter(({ fall }) => fall < 0).reverse();
  return { other, from, to, rankings, ranking, lines, falls, rises, rankAt };
}

// By the name of each list of `WordChanges` in store/difference.py, its predicate for one word and for several.
const WORD_CHANGES = {
  became_past: ["became a past answer", "became past answers"],
  repeated: ["was the answer again", "were the answer again"],
  unlisted: ["was the answer, from outside the list", "were answers from outside the list"],
  answers_added: ["joined the possible answers", "joined the possible answers"],
  answers_removed: ["left the answer list", "left the answer list"],
  guesses_added: ["became a legal guess", "became legal guesses"],
  guesses_removed: ["is no longer a legal guess", "are no longer legal guesses"],
};

function causesText(game, { word_changes, causes }) {
  const changes = word_changes.filter(({ total }) => total > 0).map(({ name, words, total }) => [
    openable(words.map((word) => game.word(word)), 4, total),
    ` ${WORD_CHANGES[name][Number(total > 1)]}`,
  ]);
  const all = [...changes, ...causes];
  return all.length > 0 && openable(all, changes.length + 3, all.length, "; ");
}

/** `before` and `after` are snapshots. */
function describeVerdictChange(
  game,
  { verdict: before },
  { verdict: after, expected_guesses_change: change },
) {
  if (change === null) return null;
  const isSamePlay = before.opener === after.opener && before.strategy === after.strategy;
  if (isSamePlay && change === 0) return "The verdict's average is unchanged.";
  const describe = ({ opener, strategy, expected_guesses }) => [
    expected_guesses.toFixed(4),
    !isSamePlay &&
    [" with ", game.opener(opener), before.strategy !== after.strategy && ` by ${strategy} play`],
  ];
  return say`The verdict's average went from ${describe(before)} to ${describe(after)} (${
    signed(change, 4)
  }).`;
}

/** Those that only one of the two tried have not moved, and are told apart. */
function triedText(game, { lines, ranking }) {
  const said = (label, isSo) => {
    const words = lines.filter(isSo).map(({ word }) => word);
    return words.length > 0 &&
      say`${label} ${ranking.name === "entropy" ? "legal" : "tried"}: ${game.openers(words)}.`;
  };
  return [
    said("No longer", ({ before, after }) => before !== null && after === null),
    said("Newly", ({ before, after }) => before === null && after !== null),
  ];
}

export function historyFinding(game) {
  if (!game.data.history) return null;
  const { snapshots, current, isCurrentHidden } = game.data.history;
  if (isCurrentHidden) return ["What moved", "Hidden, since the changes would give away an answer."];
  if (current === 0) return ["What moved", "Nothing yet: these are the earliest results."];
  const found = comparison(game);
  const { from, to, ranking, lines, falls, rises, rankAt } = found;
  const [before, now] = [snapshots[from].day, snapshots[to].day];
  const [leader, former] = [lines.find(({ after }) => after === 1), lines.find(({ before }) => before === 1)];
  const lead = leader === former
    ? "kept the lead"
    : ["took the lead", former && [" from ", game.opener(former.word)]];
  const largest = (what, [move]) =>
    move && say`The largest ${what} was ${game.opener(move.word)}, from ${move.before || rankAt(from, 0)} to
      ${rankAt(to, move.after)}.`;
  const compared = counted(lines.filter(({ isCompared }) => isCompared).length, "rank");
  const why = causesText(game, snapshots[to]);
  return [
    game.link({ view: "history" }, "What moved"),
    before === now
      ? say`Since an earlier run for ${day(now)},`
      : say`Between ${day(before)} and ${day(now)},`,
    leader ? say`${game.opener(leader.word)} ${lead} by ${ranking.label}.` : "the results changed.",
    describeVerdictChange(game, snapshots[from], snapshots[to]),
    `Near the top, ${grouped(falls.length + rises.length)} of ${compared} changed.`,
    largest("fall", falls),
    largest("rise", rises),
    ...triedText(game, found),
    why && say`Why: ${why}.`,
  ];
}

function ranksChart(game, { ranking, lines, falls, from, to }) {
  const days = game.data.history.snapshots.map(({ day }) => day);
  const leaders = lines.filter(({ after }) => after > 0 && after <= LEADERS).sort((a, b) =>
    a.after - b.after
  );
  const fallers = falls.filter((line) => !leaders.includes(line)).slice(0, FALLERS);
  const xAxis = timeAxis(days, "runs");
  const series = [...leaders, ...fallers].map((line) => {
    const name = game.capitals(line.word);
    const point = (rank, i) => ({
      x: xAxis.positions[i],
      y: rank || null,
      tip: `${name}: rank ${rank} on ${days[i]}`,
    });
    return { name, line: true, dashed: fallers.includes(line), points: line.ranks.map(point) };
  });
  const dashed = say` Dashed lines fell furthest from ${day(days[from])}.`;
  return series.length > 0 && plot({
    title: `Ranks by ${ranking.label}`,
    about: game.name,
    caption: say`Solid lines lead on ${day(days[to])}.${fallers.length > 0 && dashed}
      A line stops where its opener was not tried, or has no way to always win.`,
    wide: true,
    axes: [xAxis, rankAxis(series.flatMap(({ points }) => points.map(({ y }) => y ?? 1)))],
    series,
  });
}

export function historyView(game, place) {
  const { snapshots, current, leading, damaged, read, total } = game.data.history;
  const found = comparison(game, place.fields);
  const { other, from, to, rankings, ranking, lines, falls, rises, rankAt } = found;
  const isRepeated = (date) => snapshots.filter(({ day }) => day === date).length > 1;
  const runs = snapshots.map(({ day, run }) => ({
    name: run,
    title: isRepeated(day) ? `${day} (run ${run})` : day,
  }));
  const getLastUse = ({ word }) => game.getAnswerDates(word).at(-1);
  const movesCard = (title, rows) =>
    card(
      title,
      rows.length === 0 ? paragraph("None.") : table(rows.slice(0, 8), [
        textColumn("opener", ({ word }) => game.opener(word)),
        numberColumn(day(runs[from].title), ({ before }) => rankAt(from, before)),
        numberColumn(day(runs[to].title), ({ after }) => rankAt(to, after)),
        rows.some(getLastUse) && textColumn("was the answer on", (line) => day(getLastUse(line))),
      ]),
      note(`Among openers that have been in the top ${leading}.`),
    );
  const changes = [
    textColumn("as of", (at) => day(snapshots[at].day)),
    textColumn(
      "leader",
      (at) => lines.filter(({ ranks }) => ranks[at] === 1).map(({ word }) => game.opener(word)),
    ),
    snapshots.some(({ verdict }) => verdict) &&
    numberColumn("verdict's average", (at) => snapshots[at].verdict?.expected_guesses.toFixed(4)),
    textColumn("why", (at) => causesText(game, snapshots[at])),
  ];
  return [
    controls(
      choice(place, "by", "Rank by", rankings, ranking),
      choice(
        place,
        "since",
        `Compare ${snapshots[current].day} with`,
        runs.toSpliced(current, 1),
        runs[other],
      ),
    ),
    ranksChart(game, found),
    columns(movesCard("Largest falls", falls), movesCard("Largest rises", rises)),
    paragraph(...triedText(game, found)),
    leftOut(lines.length, lines[0].among, `openers that have been in the top ${leading}`),
    card(
      "Each change",
      finder(game, place, [...snapshots.keys()].reverse(), {
        placeholder: "a day or a word",
        has: (at, term) => snapshots[at].word_changes.some(({ words }) => words.includes(term)),
        getDates: (at) => [snapshots[at].day],
        missing: () => "No change matches. A day on which nothing changed has no row.",
        size: 10,
        draw: (rows) => table(rows, changes),
      }),
      damaged > 0 && note(`${counted(damaged, "snapshot is", "snapshots are")} damaged, and left out.`),
      leftOut(read, total, "snapshots"),
    ),
  ];
}
