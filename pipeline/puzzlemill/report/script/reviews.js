// The games of a log: the view of its players, and each game turn by turn.

import { choice } from "./controls.js";
import { make } from "./dom.js";
import { REVIEW_TERMS } from "./methods.js";
import {
  findWorstTurn,
  formatCost,
  getTurns,
  hasReward,
  nameOf,
  playerTables,
  reviewsFinding,
} from "./players.js";
import { getDaySearch, otherOpeners, seasonChart, turnsChart } from "./seasons.js";
import { foldIfHidden } from "./spoilers.js";
import { finder, LATEST, least, leftOut, most, numberColumn, paged, table, textColumn } from "./tables.js";
import { badge, card, columns, day, definitions, note, paragraph } from "./widgets.js";
import { formatChance, grouped, inGuesses, joined, percent, say, signed } from "./wording.js";

function turnsTable(game, turns) {
  const worstTurn = findWorstTurn(turns);
  const guessOf = (turn) =>
    joined([
      turn.refused ? [turn.guess, " ", badge("plain", "refused")] : game.tileRow(turn.guess, turn.feedback),
      turn === worstTurn && badge("bad.worst", "worst"),
      turn.risks_loss &&
      badge("bad", [
        "risks a loss",
        turn.loss_probability > 0 && ` (${formatChance(turn.loss_probability)})`,
      ]),
      turn.ignores_clue && badge("plain", "ignores a clue"),
    ]);
  const figure = (title, name, show) =>
    numberColumn(title, (turn) => turn[name] !== null && show(turn[name], turn));
  return table(turns, [
    textColumn("guess", guessOf),
    textColumn("best", ({ suggested }) => suggested && game.word(suggested)),
    figure("cost", "cost", (_cost, turn) => formatCost(turn)),
    figure("left", "words_left", grouped),
    figure("skill", "skill", percent),
    figure("luck", "luck", (luck) => signed(luck)),
  ]);
}

function reviewCard(game, played) {
  const { file, line, player, mode, date, answer, turns, solved, error, cost, reward, skill, luck } = played;
  // Every figure that the games can be ordered by.
  const figures = [
    Number.isFinite(reward) && `reward ${signed(reward)}`,
    cost !== null && `cost ${signed(cost)}`,
    skill !== null && `skill ${percent(skill)}`,
    luck !== null && `luck ${signed(luck)}`,
  ];
  const outcome = solved ? `won in ${inGuesses(turns)}` : error ? "not reviewed" : "not won";
  const source = [
    file,
    `line ${line}`,
    answer && !error && ["answer ", game.word(answer)],
    mode && `${mode} mode`,
  ];
  return card(
    joined([day(date), player, badge(solved ? "good" : "bad", outcome)], " · "),
    !error && make("p.figures", joined(figures, " · ")),
    foldIfHidden(game, date, [
      error ? paragraph(error) : turnsTable(game, getTurns(game, played)),
      note(joined(source, " · ")),
    ]),
  );
}

export function reviewsView(game, place) {
  const { reviews } = game.data;
  const [players, all] = [game.rows(reviews.players), game.rows(reviews.games)];
  const options = players.map((row) => ({ ...row, name: nameOf(row), title: nameOf(row) }));
  const chosen = options.find(({ name }) => name === place.fields.player || options.length === 1);
  const everyone = { name: "", title: "Everyone" };
  const games = all.filter(({ player }) => !chosen || player === chosen.player);
  const [costed, won] = [games.filter(({ cost }) => cost !== null), games.filter(({ solved }) => solved)];
  const firstTurns = all.map((played) => getTurns(game, played).find(({ refused }) => !refused));
  const others = otherOpeners(game, firstTurns.map((turn) => turn?.suggested));
  const drawGame = (played) => reviewCard(game, played);
  const linkedGame = all.find(({ game_number }) => String(game_number) === place.fields.number);
  if (linkedGame) {
    return [
      make("div.reviews", drawGame(linkedGame)),
      paragraph(game.link({ view: "reviews" }, "All played games")),
    ];
  }
  const overTime = { unit: "game", title: "Cost over time", yTitle: "guesses more than optimal play" };
  return [
    card(
      "Players",
      paragraph(...reviewsFinding(game).slice(1)),
      paged(place, players, 25, (rows) => playerTables(game, players, rows), "players"),
      note(
        "± is a standard error, and ≈ a cost whose position was too large to prove.",
        others && say`First guesses are measured against ${others}: a logged game is scored in its own mode
          and without past answers, and its opener by a quick search of all guesses.`,
      ),
      leftOut(players.length, reviews.players.total, "players"),
    ),
    finder(game, place, games.toReversed(), {
      ...getDaySearch(game),
      menus: players.length > 1 &&
        choice(place, "player", "Player", [everyone, ...options], chosen ?? everyone),
      missing: () => "None of the games in this page matches.",
      orders: [
        LATEST,
        most("cost", "Costliest", ({ cost }) => cost),
        most("worst", "Worst guess", (played) => findWorstTurn(getTurns(game, played))?.cost),
        players.some(hasReward) && least("reward", "Lowest reward", ({ reward }) => reward),
        least("skill", "Least skill", ({ skill }) => skill),
        most("lucky", "Luckiest", ({ luck }) => luck),
        least("unlucky", "Unluckiest", ({ luck }) => luck),
        reviews.errors > 0 && most("errors", "Not reviewed", ({ error }) => error && 1),
      ],
      size: 6,
      draw: (rows) => make("div.reviews", rows.map(drawGame)),
    }),
    leftOut(
      all.length,
      reviews.games.total,
      "games: of each player, the latest and the one with the worst guess",
    ),
    chosen && costed.length > 1 && seasonChart(game, costed, "cost", overTime),
    columns(
      chosen && won.length > 0 && turnsChart(game, won, { unit: "game", title: "Guesses in the games won" }),
      card("Terms", definitions(Object.entries(REVIEW_TERMS))),
    ),
  ];
}
