// A quick search for a good next guess, where the page has no tree. Its effort is counted in feedbacks and not
// in time, so that a position always gets the same guess.

import { allowedAfter, colourings, patternOf } from "./rules.js";
import { sum } from "./wording.js";

const MOST_FEEDBACKS = 5e6; // to work out
const MOST_LOOKUPS = 15e6; // of those, after which no more next guesses are played out
const LOOKUPS_A_RULING = 30; // as long as it takes to tell whether the mode allows a word
const FOLLOW_UPS = 1500; // the guesses that later turns choose from, besides the answers
const [FIRST_WIDTH, LATER_WIDTH] = [30, 3];
// What a lost answer costs, in guesses: much by its chance, and something however unlikely it is.
const lossOf = (chance) => 20 * chance + 0.1;

function lazy(make) {
  let made;
  return () => made ??= make();
}

/** At most about so many answers, evenly spread by chance. Each stands for those skipped before it. */
function sampleOf(answers, most) {
  const [whole, sample] = [sum(answers.map(({ weight }) => weight)), []];
  let chance = 0;
  for (const answer of answers) {
    chance += answer.weight / whole;
    if (answers.length > most && chance < 1 / most) continue;
    sample.push({ ...answer, chance });
    chance = 0;
  }
  return sample.sort((a, b) => b.chance - a.chance);
}

/** `answers` are {word, tiles, weight}, likeliest first, and `legal` the {word, tiles} allowed now. */
export function estimate(answers, legal, mode, turnsLeft) {
  const sample = sampleOf(answers, Math.min(MOST_FEEDBACKS / legal.length, Math.sqrt(MOST_FEEDBACKS)));
  const [words, chances] = [sample.map(({ tiles }) => tiles), sample.map(({ chance }) => chance)];
  const { length } = words[0];
  const [won, seenAt] = [3 ** length - 1, new Int32Array(3 ** length)];
  let [lookups, visit] = [0, 0];

  function optionsOf(guesses) {
    const codes = colourings(guesses.map(({ tiles }) => tiles), words);
    return guesses.map(({ word, tiles }, i) => ({ word, tiles, codes, row: i * words.length }));
  }

  /** The `width` options of least bound. No play beats finding each part's likeliest answer with the next
   * guess and its others with the one after. A group is places in the sample, so its likeliest comes first. */
  function promising(options, group, weight, width) {
    const best = [];
    lookups += options.length * group.length;
    for (const option of options) {
      const { codes, row } = option;
      let [bound, parts] = [3 * weight, 0];
      visit++;
      for (let i = 0; i < group.length; i++) {
        const code = codes[row + group[i]];
        if (seenAt[code] === visit) continue;
        seenAt[code] = visit;
        bound -= (code === won ? 2 : 1) * chances[group[i]];
        parts++;
      }
      if (parts === 1 || (best.length === width && bound >= best[width - 1].bound)) continue;
      best.splice(best.findLastIndex((other) => other.bound <= bound) + 1, 0, { option, bound });
      if (best.length > width) best.pop();
    }
    return best;
  }

  function after(options, { tiles }, code) {
    if (mode === "normal") return options;
    const allows = allowedAfter(mode, tiles, patternOf(code, length));
    lookups += LOOKUPS_A_RULING * options.length;
    return options.filter(({ tiles }) => allows(tiles));
  }

  /** The best guess found for a group, as {word, cost}. A cost is guesses times chance. */
  function search(group, options, turns, width) {
    const weight = sum(group.map((answer) => chances[answer]));
    const { word, chance } = sample[group[0]];
    const lost = turns === 1 ? sum(group.slice(1).map((answer) => lossOf(chances[answer]))) : 0;
    if (group.length <= 2 || turns === 1) return { word, cost: 2 * weight - chance + lost };
    const best = { word, cost: Infinity };
    const playOut = ({ option, bound }) => {
      if (bound >= best.cost - 1e-12 || (width === FIRST_WIDTH && lookups > MOST_LOOKUPS)) return;
      let cost = weight;
      for (const [code, part] of Map.groupBy(group, (answer) => option.codes[option.row + answer])) {
        if (code === won || cost >= best.cost) continue;
        cost += search(part, lazy(() => after(options(), option, code)), turns - 1, LATER_WIDTH).cost;
      }
      if (cost < best.cost - 1e-12) Object.assign(best, { word: option.word, cost });
    };
    // A guess that cannot win needs two for every answer, so none need be tried if an answer does as well.
    const answers = group.map((answer) => own[answer]);
    const isQuick = (cost) => cost <= 2 * weight + 1e-12;
    promising(answers, group, weight, width).filter(({ bound }) => isQuick(bound)).forEach(playOut);
    if (!isQuick(best.cost)) promising([...answers, ...options()], group, weight, width).forEach(playOut);
    return best;
  }

  const [own, all] = [optionsOf(sample), [...sample.keys()]];
  const followUps = lazy(() => promising(optionsOf(legal), all, 1, FOLLOW_UPS).map(({ option }) => option));
  return search(all, followUps, turnsLeft > 0 ? turnsLeft : Infinity, FIRST_WIDTH).word;
}
