// A game's findings in sentences, and the charts that go with them. The verdict is the tables' own.

import { hardestFinding, likeliestFinding } from "./answers.js";
import { backtestFinding } from "./backtest.js";
import { plot } from "./charts.js";
import { make } from "./dom.js";
import { historyFinding } from "./history.js";
import { MODES } from "./methods.js";
import { href } from "./place.js";
import { plainFindings } from "./plain.js";
import { reviewsFinding } from "./players.js";
import {
  answersChart,
  describeLosses,
  hasUnlimitedPlay,
  scoreColumns,
  triedText,
  verdictText,
} from "./results.js";
import { table } from "./tables.js";
import { card, columns, day, definitions, note, openable, paragraph } from "./widgets.js";
import { counted, formatChance, grouped, inGuesses, joined, say, signed } from "./wording.js";

const MOST_POINTS = 600;

/** The openers that have this status by a strategy, but for those that are `settled`. */
function withStatus(game, name, status, settled = []) {
  const all = game.ranking(name)?.rows.filter((row) => row.status === status) ?? [];
  const openers = all.map(({ opener }) => opener).filter((opener) => !settled.includes(opener));
  const count = (game.ranking(name)?.[status] ?? 0) - (all.length - openers.length);
  return count > 0 && (openers.length > 0 ? game.openers(openers, count) : counted(count, "opener"));
}

function proofFinding(game) {
  const { proof, entropy, answers: { possible }, plain } = game.data;
  const [topic, limit, optimal] = [
    "What is proven",
    inGuesses(game.rules.max_guesses),
    game.ranking("optimal"),
  ];
  if (proof.columns.status[0] === "impossible") {
    return [topic, `None of the ${counted(entropy.total, "opener")} can win every game within ${limit}.`];
  }
  // A proof settles what lookahead play left open.
  const decided = plain.flatMap(({ rows }) => game.rows(rows)).filter((row) =>
    typeof row.always_wins === "boolean"
  );
  const settled = [...optimal?.rows ?? [], ...decided].map(({ opener }) => opener);
  const open = withStatus(game, "lookahead", "not_found", settled);
  const impossible = withStatus(game, "optimal", "impossible");
  const solved = optimal ? optimal.total - optimal.impossible : 0;
  const ties = proof.columns.opener.filter((word) =>
    game.verdict?.proven_best && word !== game.verdict.opener
  );
  return [
    topic,
    game.verdict?.proven_best &&
    say`None of the ${counted(entropy.total, "opener")} does better than ${game.word(game.verdict.opener)}.`,
    solved > 0
      ? say`For ${counted(solved, "opener")}, play is optimal: no strategy with the same opener wins
        every game in fewer guesses on average.`
      : !hasUnlimitedPlay(optimal) &&
        "No opener's play is proven optimal, so better play may take fewer guesses.",
    game.verdict?.certified && "An independent checker has accepted the verdict's certificate.",
    game.data.proven_rank_count > Math.max(proof.total, 1) &&
    say`${
      game.link({ view: "rankings", by: "optimal" }, `The best ${grouped(game.data.proven_rank_count)}`)
    } of
      all legal openers are proven, in order.`,
    ties.length > 0 && say`${game.openers(ties, proof.total - 1)} can equal the best of all.`,
    impossible && say`It is proven that ${impossible} cannot always win within ${limit}.`,
    hasUnlimitedPlay(optimal) && "The average of such an opener is that of optimal play with no turn limit.",
    open &&
    say`Lookahead play found no way to always win with ${open}, which does not prove that there is none.`,
    game.scored < possible &&
    say`The averages count ${grouped(game.scored)} of the ${grouped(possible)} answers,
      while strategies and proofs are for all of them.`,
  ];
}

/** Of the openers that the config names, under the verdict's own strategy. */
function habitsFinding(game) {
  const { ranking, row: best } = game.leading;
  const named = ranking.rows.filter((row) => row.score !== null && game.rules.named.includes(row.opener));
  const costs = named.filter((row) => row !== best).map((row) => {
    const losses = describeLosses(row) && `(${describeLosses(row)})`;
    return make("span.whole", joined([game.opener(row.opener), signed(row.score - best.score, 3), losses]));
  });
  return game.verdict && costs.length > 0 && [
    game.link({ view: "rankings" }, "What a habit costs"),
    say`Guesses a game against ${game.word(best.opener)}, all with ${ranking.label}: ${openable(costs, 10)}.`,
  ];
}

function getLossFinding({ verdict, rules }) {
  return verdict?.loss_probability > 0 && [
    "Chance of losing",
    `${formatChance(verdict.loss_probability)}, over all legal words.`,
    verdict.failures === 0 &&
    `The verdict's play finds every listed answer within ${
      inGuesses(rules.max_guesses)
    }, so the risk is from other words.`,
  ];
}

export function rulesLine(game) {
  const { mode, as_of } = game.rules;
  const { answers: { possible, weighted, past }, entropy, date, last_answer_date } = game.data;
  const parts = [
    date && ["As of ", day(date)],
    last_answer_date
      ? ["past answers up to ", day(last_answer_date)]
      : as_of
      ? "earlier answers count as past"
      : past > 0 && counted(past, "past answer"),
    mode && make("a", { href: href({ view: "methods" }), title: MODES[mode] }, `${mode} mode`),
    counted(game.rules.max_guesses, "turn"),
    `${counted(possible, "possible answer")}, ${weighted ? "weighted by likelihood" : "equally likely"}`,
    game.scored < possible && `scored on ${grouped(game.scored)} of them`,
    counted(entropy.total, "legal guess", "legal guesses"),
  ];
  return make("p.note.rules", joined(parts, " · "));
}

export function gameFindings(game) {
  const { opener, strategy } = game.verdict ?? {};
  const tiles = opener?.split(" ").map((word) => game.tileRow(word, "2".repeat(game.length), "large"));
  const verdict = paragraph(
    verdictText(game),
    game.playLink(strategy, opener, "Play it"),
  );
  const findings = [
    habitsFinding(game),
    proofFinding(game),
    getLossFinding(game),
    historyFinding(game),
    likeliestFinding(game),
    hardestFinding(game),
    backtestFinding(game),
    reviewsFinding(game),
  ];
  return [
    make("div.lead", tiles && make("div.rows", { "aria-hidden": "true" }, tiles), verdict),
    definitions([...findings, ...plainFindings(game)], "findings"),
  ];
}

function scatterChart(game) {
  const bits = new Map(game.ranking("entropy").rows.map((row) => [row.opener, row.score]));
  const series = game.strategies.map(({ label, rows }) => {
    const known = rows.filter((row) => row.score !== null && bits.has(row.opener));
    const every = Math.ceil(known.length / MOST_POINTS);
    const points = known.filter((_, i) => i % every === 0).map((row, i, shown) => {
      const { opener, score, failures, loss_probability } = row;
      const losses = failures === null
        ? `${formatChance(loss_probability)} chance of losing`
        : `${grouped(failures)} lost`;
      const [name, x] = [game.capitals(opener), bits.get(opener)];
      const tip = `${name}: ${x} bits, ${score.toFixed(4)} guesses, ${losses}`;
      return { x, y: score, tip, label: (i === 0 || i === shown.length - 1) && name };
    });
    return { name: every > 1 ? `${label} (1 opener in ${every})` : label, points };
  });
  const hasLosses = game.strategies.some(({ losing, impossible }) => losing + impossible > 0);
  return series.flatMap(({ points }) => points).length > 1 && plot({
    title: "Does more information mean fewer guesses?",
    about: game.name,
    caption: say`A mark is an opener. Lower is better, and each method's best and worst are named where they
      fit.${hasLosses && " The averages do not show which openers lose games."}`,
    axes: ["first-guess information (bits)", "average guesses"],
    series,
  });
}

export function summaryView(game) {
  const leaders = (ranking) =>
    card(
      game.link({ view: "rankings", by: ranking.name }, ranking.title),
      note(triedText(game, ranking)),
      table(ranking.rows.slice(0, 5), scoreColumns(game, ranking, true)),
    );
  return [
    card(null, gameFindings(game)),
    make("div.leaders", game.rankings.toReversed().map(leaders)),
    game.leading.ranking.isPlayed && columns(answersChart(game, game.leading), scatterChart(game)),
  ];
}
