// How an opener's results are worded, wherever they appear. A row is one of a ranking's.

import { guessesChart } from "./charts.js";
import { numberColumn, textColumn } from "./tables.js";
import { badge, code, folded, strong } from "./widgets.js";
import { counted, formatChance, grouped, joined, rankOf, say, signed } from "./wording.js";

// Only the verdict may say that an opener is the best of all.
const STATUSES = {
  proven: ["plain", "optimal for this opener"],
  impossible: ["bad", "cannot always win"],
  not_found: ["plain", "none found"],
};

const statusBadge = ({ status }) => STATUSES[status] && badge(STATUSES[status][0], STATUSES[status][1]);

/** An opener that has no strategy has a place in its table, but no rank to speak of. */
export const rankIn = (ranking, row) => row && row.score !== null ? rankOf(row.rank, ranking.total) : "–";

export const differenceOf = (row, other) =>
  row && other && row.score !== null && other.score !== null && signed(row.score - other.score, 4);

/** What a method's results are measured against: the verdict's opener under its strategy, else the first. */
export const yardstick = (game, ranking) =>
  ranking === game.leading.ranking ? game.leading.row : ranking?.rows[0];

/** Whether some opener cannot always win, and has the figures of play with no turn limit instead. */
export const hasUnlimitedPlay = (ranking) =>
  ranking?.rows.some(({ status, score }) => status === "impossible" && score !== null);

/** How often a row's play loses, or false if it never does. Earlier releases stored only the count. */
export function describeLosses({ failures, loss_probability }) {
  const chance = loss_probability > 0 && `${formatChance(loss_probability)} chance of losing`;
  return [failures > 0 && `loses ${grouped(failures)}`, chance].filter(Boolean).join(", ") || false;
}

const renderLossChance = ({ loss_probability: chance }) =>
  chance > 0 ? badge("bad.chance", formatChance(chance)) : chance === 0 && "0%";

/** `isBrief` leaves out the count of lost games where their probability is known. */
export function scoreColumns(game, { isPlayed, losing, rows }, isBrief = false) {
  const hasRisk = isPlayed && rows.some(({ loss_probability }) => loss_probability > 0);
  return [
    textColumn("opener", ({ opener }) => game.opener(opener)),
    numberColumn(isPlayed ? "average guesses" : "bits", (row) => row.score?.toFixed(4) ?? statusBadge(row)),
    losing > 0 && !(isBrief && hasRisk) &&
    numberColumn("games lost", ({ failures: n }) => n > 0 ? badge("bad", grouped(n)) : n),
    hasRisk && numberColumn("chance of losing", renderLossChance),
  ];
}

export function triedText(game, { name, total }) {
  const all = game.data.entropy.total;
  if (total === all) return `All ${counted(total, "opener")} were tried.`;
  return name === "optimal" && game.verdict?.proven_best
    ? `${counted(total, "opener")} played out. The proof covers all ${grouped(all)}.`
    : `${counted(total, "opener")} tried, of ${grouped(all)}.`;
}

/** A stage's openers and one more. A config's key replaces its preset's, so naming that one alone would not do. */
function chosenWith(game, stage, opener) {
  const [top, openings, also] = ["top", "openings", "also"].map((key) =>
    game.data.chosen[`${stage}.openers.${key}`]
  );
  const words = `also: [${[...also ?? [], opener].join(", ")}]`;
  return `{${[top && `top: ${top}`, openings && `openings: ${openings}`, words].filter(Boolean).join(", ")}}`;
}

/** Why a method has no row for a legal opener, and what to do about that. */
function absence(game, name, opener) {
  const ranking = game.ranking(name);
  if (opener.includes(" ") && ["entropy", "depth"].includes(name)) {
    return ["not ranked", "This method is for single words."];
  }
  if (opener.includes(" ") && game.rules.mode !== "normal") {
    return ["not tried", `A fixed opening ignores the feedback, which ${game.rules.mode} mode forbids.`];
  }
  if (ranking?.rows.length < ranking?.total) {
    return ["not in this page", say`${code("puzzlemill query")} has every opener that was tried.`];
  }
  const [section, key] = name === "depth" ? ["depth", "openers"] : ["simulate", name];
  const setting = code(`${key}: ${chosenWith(game, name, opener)}`);
  return [
    "not tried",
    say`To have it tried, set ${setting} under ${
      code(section)
    } in the config of ${game.name}, and run again.`,
  ];
}

export function absenceText(game, { name, label }, opener) {
  const [what, remedy] = absence(game, name, opener);
  return say`${game.opener(opener)} is ${what} by ${label}. ${remedy}`;
}

/** By the method of this name, which the game may lack. */
export function resultText(game, name, opener) {
  const row = game.rowOf(game.ranking(name), opener);
  if (!row && !game.isOpener(opener)) return "not a legal guess";
  if (!row) {
    const [what, remedy] = absence(game, name, opener);
    return folded(what, ". ", remedy);
  }
  return joined([
    row.score !== null && `${row.score.toFixed(4)} ${game.ranking(name).isPlayed ? "guesses" : "bits"}`,
    describeLosses(row) && badge("bad", describeLosses(row)),
    statusBadge(row),
  ]);
}

export function verdictText(game) {
  if (game.verdict) {
    const [advice, ...rest] = game.verdict.verdict.split(": ");
    return say`${strong([game.link({ view: "opener" }, advice), ":"])} ${rest.join(": ")}`;
  }
  const why = game.strategies.length > 0
    ? "No opener that was tried has a strategy that wins every game."
    : say`No opener was played out; ${code("simulate: {optimal: 10}")} in the game's config does that.`;
  return say`${strong("No verdict.")} ${why}`;
}

export const answersChart = (game, { ranking, row }) =>
  row.distribution && guessesChart(row.distribution, game.rules.max_guesses, {
    title: `Guesses with ${game.capitals(row.opener)}, by ${ranking.label}`,
    about: game.name,
    unit: "answer",
    caption: game.data.answers.weighted && "Each answer counts once here, however likely it is.",
  });
