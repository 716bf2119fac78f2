// The players of a log: their ranking, and each one's worst guess.

import { make } from "./dom.js";
import { numberColumn, table, textColumn } from "./tables.js";
import { badge } from "./widgets.js";
import { counted, grouped, joined, MIN_SAMPLE_SIZE, percent, rankOf, say, signed } from "./wording.js";

export const nameOf = ({ player }) => player ?? "(no name)";
const withError = (value, error) =>
  value !== null && `${value.toFixed(2)}${error === null ? "" : ` ± ${error.toFixed(2)}`}`;
const costOf = (player) => withError(player.mean_cost, player.cost_standard_error);
export const formatCost = ({ cost, exact }) => [!exact && "≈", signed(cost)];
const formatReward = (player) =>
  withError(player.mean_reward, player.reward_standard_error).replace("-", "−");
export const hasReward = (player) => Number.isFinite(player.mean_reward);

/** What players are ranked by, as {value, error} with less being better. Earlier releases stored no reward. */
const getPenalty = (player) =>
  hasReward(player)
    ? { value: -player.mean_reward, error: player.reward_standard_error }
    : { value: player.mean_cost, error: player.cost_standard_error };

/** Whether two players' penalties are within two standard errors, or have too few games for one. */
function isClose(first, second) {
  if (Math.min(first.games, second.games) < MIN_SAMPLE_SIZE) return true;
  const [a, b] = [getPenalty(first), getPenalty(second)];
  return Math.abs(a.value - b.value) <= 2 * Math.hypot(a.error ?? Infinity, b.error ?? Infinity);
}

/** The turn of highest cost, the earliest among equals. Undefined if none has a cost. */
export const findWorstTurn = (turns) =>
  turns.reduce((worst, turn) => turn.cost > (worst?.cost ?? 0) ? turn : worst, undefined);

export const getTurns = (game, { game_number }) =>
  game.once("turns", () => Map.groupBy(game.rows(game.data.reviews.turns), (turn) => turn.game_number))
    .get(game_number) ?? [];

/** A link to the player's worst guess outside the hidden days, or undefined. */
function renderWorstGuess(game, { player }) {
  const gamesByPlayer = game.once("visible games", () => {
    const visibleGames = game.rows(game.data.reviews.games).filter(({ date }) => !game.isHidden(date));
    return Map.groupBy(visibleGames, (played) => played.player);
  });
  const turn = findWorstTurn(gamesByPlayer.get(player)?.flatMap((played) => getTurns(game, played)) ?? []);
  const fields = { view: "reviews", number: turn?.game_number };
  return turn && make("span.whole", game.link(fields, game.word(turn.guess)), " ", formatCost(turn));
}

export function reviewsFinding(game) {
  const { players, errors } = game.data.reviews;
  if (players.total === 0) return null;
  const [best, second] = game.rows(players);
  const standing = hasReward(best) ? "is nearest to optimal play by reward" : "has the lowest cost";
  const who = players.total > 1
    ? `Of ${grouped(players.total)} players, ${nameOf(best)} ${standing}, and`
    : best.player ?? "You";
  const lead = second && (isClose(best, second) ? "may be chance" : "is more than two standard errors");
  const worstGuess = renderWorstGuess(game, best);
  return [
    game.link({ view: "reviews" }, "Played games"),
    best.games > 0 && say`${who} won ${grouped(best.won)} of ${counted(best.games, "game")}, with
      ${best.mean_turns.toFixed(2)} turns on average.`,
    hasReward(best) && `The reward is ${formatReward(best)} a game.`,
    costOf(best) && `Against optimal play, the choices cost ${costOf(best)} guesses a game.`,
    worstGuess && say`The worst guess was ${worstGuess}.`,
    second && getPenalty(second).value !== null && `The lead over ${nameOf(second)} ${lead}.`,
    best.unfinished > 0 &&
    `${counted(best.unfinished, "game stops", "games stop")} early, which costs less${
      hasReward(best) ? " but lowers the reward" : ""
    }.`,
    errors > 0 && `${counted(errors, "game")} could not be reviewed.`,
  ];
}

/** Of these among the players: the results, and apart from them the details, so that each table fits its page. */
export function playerTables(game, players, rows) {
  const [first] = players;
  const behind = (row) =>
    joined([
      isClose(first, row) && badge("plain", "may be chance"),
      signed(getPenalty(row).value - getPenalty(first).value),
    ]);
  const count = (title, name) =>
    players.some((row) => row[name] > 0) && numberColumn(title, (row) => grouped(row[name] ?? 0));
  const results = [
    numberColumn("won", ({ won, games }) => rankOf(won, games)),
    hasReward(first) && numberColumn("reward", (row) => hasReward(row) && formatReward(row)),
    numberColumn("cost", costOf),
    players.length > 1 &&
    numberColumn("behind the first", (row) => row !== first && getPenalty(row).value !== null && behind(row)),
    numberColumn("worst guess", (row) => renderWorstGuess(game, row)),
  ];
  const details = [
    numberColumn("turns", (row) => withError(row.mean_turns, row.turns_standard_error)),
    numberColumn("skill", ({ mean_skill }) => mean_skill !== null && percent(mean_skill)),
    numberColumn("luck", ({ mean_luck }) => mean_luck !== null && signed(mean_luck)),
    count("unfinished", "unfinished"),
    count("refused guesses", "refused"),
    count("clues ignored", "ignored_clues"),
    count("losses risked", "risked_losses"),
    count("longest streak", "longest_streak"),
    count("not reviewed", "errors"),
  ];
  return [results, details].map((shown) => table(rows, [textColumn("player", nameOf), shown]));
}
