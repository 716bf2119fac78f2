// A game in hand: the answers that its clues leave, and what to play next. A clue is {guess, pattern}.

import { estimate } from "./estimate.js";
import { allowedAfter, colourings } from "./rules.js";

export const written = (clues) => clues.map(({ guess, pattern }) => `${guess}:${pattern}`).join(" ");

/** The clues of a text that `written` made, as far as they are of this game. They may go on after a win, which a
 * row passes through while its tiles are being corrected. */
export function parseClues(game, text) {
  const clues = [];
  for (const part of text.split(" ")) {
    const [, guess, pattern] = part.match(/^(.+):([012]+)$/) ?? [];
    if (pattern?.length !== game.length || game.tiles(guess).length !== game.length) break;
    clues.push({ guess, pattern });
  }
  return clues;
}

/** As `suggest` does, it looks among the possible answers, then the past ones, then all legal guesses. */
export function answersLeft(game, clues) {
  const fitting = (words) =>
    clues.reduce((left, { guess, pattern }) => {
      const codes = colourings([game.numbered(guess)], left.map(({ tiles }) => tiles));
      const code = parseInt(pattern, 3);
      return left.filter((_, i) => codes[i] === code);
    }, words);
  const listed = fitting(game.answers);
  const possible = listed.filter(({ weight }) => weight > 0);
  if (possible.length > 0) return { left: possible, pool: "possible" };
  const left = (listed.length > 0 ? listed : fitting(game.guesses)).map((row) => ({ ...row, weight: 1 }));
  return { left, pool: listed.length > 0 ? "past" : "unlisted" };
}

/** A test of whether the game's mode allows a word's tiles after these clues. */
export function allowedBy(game, clues) {
  const tests = clues.map(({ guess, pattern }) =>
    allowedAfter(game.rules.mode, game.numbered(guess), pattern)
  );
  return (tiles) => tests.every((allows) => allows(tiles));
}

const decisionAfter = (tree, clues) =>
  clues.reduce((node, { guess, pattern }) => node?.guess === guess ? node[pattern] : undefined, tree.root);

/** {left, pool, guess, tree}. The guess is that of the first of the trees that has been followed so far, or else
 * an estimate. There is none where no word fits, or where the page lacks some of the answers. */
export function advice(game, clues, trees) {
  const { left, pool } = answersLeft(game, clues);
  const tree = trees.find((tree) => decisionAfter(tree, clues));
  const estimated = () => {
    if (left.length <= 2) return left[0]?.word;
    const allows = allowedBy(game, clues);
    const legal = game.guesses.filter(({ tiles }) => allows(tiles));
    return estimate(left, legal, game.rules.mode, game.rules.max_guesses - clues.length);
  };
  const guess = tree
    ? decisionAfter(tree, clues).guess
    : game.hasAllAnswers && game.once(`estimate after ${written(clues)}`, estimated);
  return { left, pool, tree, guess };
}

/** The clues once the advice has been followed from these to the answer. */
export function playedOut(game, clues, trees, answer) {
  const guess = advice(game, clues, trees).guess || answer;
  const more = [...clues, { guess, pattern: game.feedback(guess, answer) }];
  return guess === answer ? more : playedOut(game, more, trees, answer);
}
