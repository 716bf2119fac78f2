// The rankings, and one opener's figures.

import { groupsTable } from "./answers.js";
import { choice, controls, searchBox } from "./controls.js";
import { make } from "./dom.js";
import { inAnyOrder } from "./game.js";
import { plainLink, plainTable } from "./plain.js";
import {
  absenceText,
  answersChart,
  differenceOf,
  hasUnlimitedPlay,
  rankIn,
  resultText,
  scoreColumns,
  triedText,
  verdictText,
  yardstick,
} from "./results.js";
import { finder, leftOut, numberColumn, table, textColumn } from "./tables.js";
import { card, columns, paragraph } from "./widgets.js";
import { counted, formatChance, grouped, joined, rankOf, say } from "./wording.js";

function rankingColumns(game, ranking) {
  const best = yardstick(game, ranking);
  return [
    numberColumn("rank", (row) => rankIn(ranking, row)),
    ranking.rows.some(({ proven_rank }) => proven_rank) &&
    numberColumn("proven rank of all", ({ proven_rank }) => proven_rank && grouped(proven_rank)),
    scoreColumns(game, ranking),
    ranking.isPlayed &&
    numberColumn(`against ${game.capitals(best.opener)}`, (row) => differenceOf(row, best)),
    ranking.rows.some(({ worst }) => worst) && [
      numberColumn("longest game", (row) => row.worst),
      game.data.answers.weighted && numberColumn("unweighted average", (row) => row.mean_guesses?.toFixed(4)),
      numberColumn("total guesses", (row) => row.total_guesses !== null && grouped(row.total_guesses)),
    ],
    ranking.isPlayed && textColumn("", (row) => game.playLink(ranking.name, row.opener)),
    ranking.name === "entropy" && [
      numberColumn("answers left, on average", (row) => row.expected_remaining.toFixed(1)),
      numberColumn("at worst", (row) => grouped(row.worst_case)),
      numberColumn("colourings", (row) => grouped(row.groups)),
    ],
  ];
}

function unknownText(game, text) {
  const near = game.guesses.filter(({ word }) => word.startsWith(text)).slice(0, 12);
  const where = game.guesses.length < game.data.entropy.total && " in this page";
  return joined([
    say`“${text}” is not among the ${counted(game.guesses.length, "legal guess", "legal guesses")}${where}.`,
    near.length > 0 && say`These start so: ${joined(near.map(({ word }) => game.opener(word)), ", ")}.`,
  ]);
}

export function rankingsView(game, place) {
  const ranking = game.ranking(place.fields.by) ?? game.leading.ranking;
  const missing = (text) => {
    const opener = game.openerMeant(text);
    if (!game.isOpener(opener)) return unknownText(game, opener);
    const other = game.rankings.findLast((other) => game.rowOf(other, opener)?.score > 0);
    const where = other && ` It ranks ${rankIn(other, game.rowOf(other, opener))} by ${other.label}.`;
    return [absenceText(game, ranking, opener), where];
  };
  const losses = ranking.losing > 0 && say`With ${grouped(ranking.losing)} of them, some of the
    ${counted(game.scored, "game")} are lost; the rank goes by the average alone.`;
  const unlimited = hasUnlimitedPlay(ranking) &&
    `An opener with a chance of losing cannot always win. It ranks after those that can, by the average of
    optimal play with no turn limit.`;
  return card(
    ranking.title,
    paragraph(ranking.meaning, triedText(game, ranking), unlimited || losses),
    finder(game, place, ranking.rows, {
      menus: choice(place, "by", "Rank by", game.rankings, ranking),
      has: ({ opener }, term) => opener.includes(term),
      missing,
      size: 25,
      draw: (rows) => table(rows, rankingColumns(game, ranking)),
    }),
    leftOut(ranking.rows.length, ranking.total, "openers"),
  );
}

/** How the opener stands to the verdict, under the verdict's own strategy. */
function standing(game, opener) {
  const { ranking, row: best } = game.leading;
  const row = game.rowOf(ranking, opener);
  if (!game.verdict || row === best) return paragraph(verdictText(game));
  const proofRow = game.rows(game.data.proof).find((each) => each.opener === opener);
  const isTied = ["best", "tied"].includes(proofRow?.status) || row?.score === best.score;
  const provenRank = game.rowOf(game.ranking("optimal"), opener)?.proven_rank;
  const [leader, cost] = [() => game.opener(best.opener), differenceOf(row, best)];
  return paragraph(
    game.verdict.proven_best && !opener.includes(" ") &&
      say`It is proven ${isTied ? "as good as" : "worse than"} ${leader()}.`,
    provenRank &&
      `Its proven rank among all legal openers is ${rankOf(provenRank, game.data.entropy.total)}.`,
    cost && say`Against ${leader()} it costs ${cost} guesses a game, both with ${ranking.label}.`,
    row?.loss_probability > 0 && `Its chance of losing is ${formatChance(row.loss_probability)}.`,
    !row && absenceText(game, ranking, opener),
  );
}

function openerFigures(game, opener, place) {
  const results = game.rankings.map((ranking) => ({ ranking, row: game.rowOf(ranking, opener) }));
  const [split, played] = [results[0].row, results.findLast(({ row }) => row?.distribution)];
  const possible = game.answers.filter(({ weight }) => weight > 0);
  const answers = counted(game.data.answers.possible, "answer");
  const inStage = (plain) => {
    const rows = game.rows(plain.rows).filter((row) => inAnyOrder(row.opener) === inAnyOrder(opener));
    const shown = plainTable(game, plain, rows.slice(0, 10), opener.includes(" ") ? "" : "opener");
    return rows.length > 0 && [make("h3", plainLink(game, plain)), shown];
  };
  const plays = [
    !opener.includes(" ") && game.link({ view: "play", guess: opener }, "Play from it"),
    game.playLink("guarantee", opener, "Play its guarantee"),
  ];
  const figures = card(
    game.word(opener),
    standing(game, opener),
    paragraph(
      split && say`It leaves ${split.expected_remaining.toFixed(1)} of the ${answers} on average, and
        ${grouped(split.worst_case)} at worst.`,
      joined(plays, " · "),
    ),
    table(results, [
      textColumn(
        "method",
        ({ ranking: { name, title } }) => joined([title, game.playLink(name, opener)], " · "),
      ),
      numberColumn("rank", ({ ranking, row }) => rankIn(ranking, row)),
      textColumn("result", ({ ranking }) => resultText(game, ranking.name, opener)),
    ]),
    game.data.plain.map(inStage),
  );
  return columns(
    make("div", figures, played && answersChart(game, played)),
    card("What its colours leave", groupsTable(game, opener, possible, place)),
  );
}

export function openerView(game, place) {
  const opener = game.openerMeant(place.fields.word) || game.leading.row.opener;
  return [
    controls(searchBox(place, "word", "Opener", game.leading.row.opener)),
    game.isOpener(opener)
      ? openerFigures(game, opener, place)
      : card("No such opener", paragraph(unknownText(game, opener))),
  ];
}
