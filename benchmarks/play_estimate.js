// Plays every answer with the report's own script and no tree. play_estimate.py runs it.

import { Game } from "../pipeline/puzzlemill/report/script/game.js";
import { advice, answersLeft } from "../pipeline/puzzlemill/report/script/position.js";

/** From this guess on, each answer's {weight, turns}. The seconds of every estimate go into `waits`. */
function play(game, clues, guess, waits) {
  const groups = Map.groupBy(answersLeft(game, clues).left, ({ word }) => game.feedback(guess, word));
  return [...groups].flatMap(([pattern, [first]]) => {
    if (first.word === guess) return [{ weight: first.weight, turns: clues.length + 1 }];
    const [next, start] = [[...clues, { guess, pattern }], performance.now()];
    const advised = advice(game, next, []).guess;
    waits.push((performance.now() - start) / 1000);
    return play(game, next, advised, waits);
  });
}

const page = Deno.readTextFileSync(Deno.args[0]);
for (const data of JSON.parse(page.match(/<script id="data".*?>(.*?)<\/script>/s)[1]).games) {
  for (const { opener, expected_guesses: optimum } of new Game(data).ranking("optimal")?.rows ?? []) {
    if (optimum === null || opener.includes(" ")) continue;
    const waits = [];
    const games = play(new Game(data), [], opener, waits);
    const total = (of) => games.reduce((sum, game) => sum + game.weight * of(game), 0);
    const isLost = ({ turns }) => turns > data.rules.max_guesses;
    const [expected, risk] = [({ turns }) => turns, isLost].map((of) => total(of) / total(() => 1));
    const counts = { games: games.length, lost: games.filter(isLost).length, wait: Math.max(...waits) };
    console.log(JSON.stringify({ game: data.name, opener, optimum, expected, risk, ...counts }));
  }
}
