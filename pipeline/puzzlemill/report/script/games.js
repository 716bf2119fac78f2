// Games side by side.

import { choice, controls, searchBox } from "./controls.js";
import { differenceOf, rankIn, resultText, verdictText, yardstick } from "./results.js";
import { numberColumn, paged, table, textColumn } from "./tables.js";
import { badge, card, note } from "./widgets.js";
import { grouped, joined, signed } from "./wording.js";

// Of each ranking, the leaders that may become the default opener.
const CANDIDATE_COUNT = 100;

const hasScore = (game, name, opener) => Number.isFinite(game.rowOf(game.ranking(name), opener)?.score);

/** Every method of these games, the weakest first. */
function listMethods(games) {
  const byName = new Map(games.flatMap((game) => game.rankings).map((each) => [each.name, each]));
  return [...byName.values()].sort((a, b) => (a.strength ?? 0) - (b.strength ?? 0));
}

/** The opener that is legal in the most games, then has a result by one strategy in the most. A tie goes to the
 * stronger strategy, and then to the verdict's opener or the better rank. */
function chooseDefaultOpener(games) {
  const rankings = games.flatMap((game) => game.rankings.toReversed());
  const leaders = rankings.flatMap(({ rows }) => rows.slice(0, CANDIDATE_COUNT));
  const candidates = new Set(
    [...games.map((game) => game.leading.row), ...leaders].map(({ opener }) => opener),
  );
  const strategies = listMethods(games).filter(({ isPlayed }) => isPlayed);
  const rate = (opener) => {
    const counts = strategies.map(({ name }) => games.filter((game) => hasScore(game, name, opener)).length);
    const resultCount = Math.max(0, ...counts);
    const legalCount = games.filter((game) => game.isOpener(opener)).length;
    return { opener, legalCount, resultCount, strength: counts.lastIndexOf(resultCount) };
  };
  const compare = (a, b) =>
    b.legalCount - a.legalCount || b.resultCount - a.resultCount || b.strength - a.strength;
  return [...candidates].map(rate).sort(compare)[0].opener;
}

/** The method that the URL names, or the strongest of those with a result for the opener in the most games. */
function chooseMethod(games, methods, opener, place) {
  const countResults = ({ name }) =>
    games.filter((game) => hasScore(game, name, game.openerMeant(opener))).length;
  return methods.find(({ name }) => name === place.fields.by) ??
    methods.toSorted((a, b) => countResults(a) - countResults(b)).at(-1);
}

function renderVerdicts(games, baseline) {
  const proven = ({ verdict }) => verdict?.proven_best && badge("good", "best of all");
  const answersOf = ({ possible, weighted }) => [grouped(possible), weighted && ", weighted"];
  const compareVerdict = (game) => {
    const [average, baselineAverage] = [game, baseline].map(({ verdict }) => verdict?.expected_guesses);
    return average && baselineAverage && signed(average - baselineAverage, 4);
  };
  return card(
    "Each game's verdict",
    note("Games differ in their words and rules, so a lower average need not mean a better opener."),
    table(games, [
      textColumn("game", (game) => game.link({}, game.name)),
      textColumn("verdict", (game) => joined([verdictText(game), proven(game)])),
      numberColumn(`against ${baseline.name}`, compareVerdict),
      textColumn("mode", ({ rules }) => rules.mode),
      numberColumn("turns", ({ rules }) => rules.max_guesses),
      numberColumn("answers", ({ data }) => answersOf(data.answers)),
      numberColumn("legal guesses", ({ data }) => grouped(data.entropy.total)),
    ]),
  );
}

function renderComparison(games, allGames, place) {
  const opener = place.fields.word?.trim() || chooseDefaultOpener(games);
  const methods = listMethods(games);
  const method = chooseMethod(games, methods, opener, place);
  const getRanking = (game) => game.ranking(method.name);
  const getRow = (game) => game.rowOf(getRanking(game), game.openerMeant(opener));
  const baseline = allGames.find(({ name }) => name === place.fields.baseline) ??
    games.find((game) => getRow(game)?.score > 0) ?? games[0];
  const baselines = allGames.map(({ name }) => ({ name, title: name }));
  const openerCard = card(
    "One opener in each game",
    controls(searchBox(place, "word", "Opener", opener), choice(place, "by", "Compare by", methods, method)),
    table(games, [
      textColumn("game", (game) => game.link({ view: "opener", word: opener }, game.name)),
      numberColumn("rank", (game) => rankIn(getRanking(game), getRow(game))),
      textColumn(method.label, (game) => resultText(game, method.name, game.openerMeant(opener))),
      numberColumn(`against ${baseline.name}`, (game) => differenceOf(getRow(game), getRow(baseline))),
      numberColumn(
        "against its game's best",
        (game) => differenceOf(getRow(game), yardstick(game, getRanking(game))),
      ),
    ]),
  );
  return [
    controls(choice(place, "baseline", "Baseline", baselines, baseline)),
    renderVerdicts(games, baseline),
    openerCard,
  ];
}

export const sideBySideView = (games, place) =>
  paged(place, games, 25, (shown) => renderComparison(shown, games, place), "games");
