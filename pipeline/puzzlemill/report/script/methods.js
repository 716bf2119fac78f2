// What each method and term means. Tables call both a ranking and a strategy "greedy"; the page does not.

import { card, code, columns, definitions } from "./widgets.js";
import { say, sentenceCase } from "./wording.js";

export const MODES = {
  normal: "Any word of the list may be guessed at any turn.",
  hard: "Greens must stay in place, and yellows must be used again.",
  strict: "Each guess must fit all the colours so far.",
};

export function methodsOf(depthSteps = 2) {
  const steps = depthSteps === 3 ? "three" : "two";
  const methods = {
    entropy: {
      label: "first-guess information",
      meaning:
        "How much the opener's colours tell you on average, as entropy in bits. Each bit halves the answers left. No game is played.",
      table: "openers_greedy",
    },
    depth: {
      label: `${steps}-guess information`,
      meaning:
        `The bits that the first ${steps} guesses bring together, when the opener is followed up as well as it can be. No game is played.`,
      table: "openers_depth",
    },
    greedy: {
      label: "greedy play",
      meaning:
        "Every answer is played out, always with the guess that tells the most. It does not plan for the last turn, so it can lose.",
    },
    lookahead: {
      label: "lookahead play",
      meaning:
        "Every answer is played out, with the best of several promising guesses at each turn. It never loses, but better play may exist.",
    },
    optimal: {
      label: "optimal play",
      meaning:
        "Every legal guess is considered at every turn. That proves that no strategy with this opener wins every game in fewer guesses on average.",
    },
  };
  for (const [strength, [name, method]] of Object.entries(methods).entries()) {
    Object.assign(method, { name, strength, title: sentenceCase(method.label) });
  }
  return methods;
}

const TERMS = {
  "Rank":
    "A place among the openers that a method tried. Slower methods try only a few, so 6 of 6 may be far from sixth of all.",
  "Average guesses":
    "Each answer counts by how likely it is. A lost game counts the guesses that it would have taken.",
  "Optimal for this opener":
    "A complete search has shown that no strategy with this opener does better. Another opener may.",
  "Best of all": "Proven against every legal opener. Only the verdict says so.",
  "Certified": "A checker that shares no code with the search has accepted a certificate of the verdict.",
  "Chance of losing":
    "The probability of a game that takes more than the turns allowed. A ranking's is over the listed answers, and the verdict's over all legal words.",
  "Quick estimate":
    "Play's own guess where it has no stored tree. It searches the most promising guesses only, and may risk a loss.",
  "Cannot always win":
    "Proven: with this opener, every strategy loses some game. Its figures are those of optimal play with no turn limit.",
  "None found": "Lookahead play found no way to win every game. One may exist.",
  "Fixed opening": "Words played in order whatever their colours, unless one wins.",
};

export const REVIEW_TERMS = {
  "Cost": "How many more guesses a game is expected to take after this guess than with optimal play.",
  "Reward":
    "Minus a game's charges, so 0 is best: each guess's cost up to 1, and 1 for each risk of a loss, refused guess, and unplayed turn of a game that is not won.",
  "Skill": "The bits that a guess could expect, as a share of the most that any guess could.",
  "Luck": "The bits that a guess brought, less those that it could expect.",
  "Risks a loss": "The game could be won for sure before this guess, and cannot after it.",
  "Ignores a clue": "The guess could not be the answer. In normal mode that is often good play.",
};

const PUZZLE_TERMS = {
  "Solutions": "The chains with the fewest words that the dictionary allows. The count is exact.",
  "Best solution":
    "The one to type in. It has a word more than the fewest where all the shortest are doubtful.",
  "Likely to be accepted":
    "An estimate, since the game's word list is not public. Where a puzzle comes with its list, the page says what the game does instead.",
  "Difficulty":
    "Higher where solutions are few and their words rare and long. It sorts puzzles, and was not fitted to how people fare.",
};

export function methodsView() {
  const methods = Object.values(methodsOf()).map(({ name, title, meaning, table }) => {
    const stored = table ? code(table) : say`${code("simulations")}, strategy ${code(name)}`;
    return [title, say`${meaning} In the tables: ${stored}.`];
  });
  const modes = Object.entries(MODES).map(([mode, meaning]) => [`In ${mode} mode`, meaning]);
  return columns(
    card("Ways to rank an opener", definitions(methods)),
    card("Wordle's terms", definitions(Object.entries({ ...TERMS, ...REVIEW_TERMS }))),
    card("Modes", definitions(modes)),
    card("Letter Boxed's terms", definitions(Object.entries(PUZZLE_TERMS))),
  );
}
