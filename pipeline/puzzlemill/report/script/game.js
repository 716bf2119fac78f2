// A game's data, as the views ask for it.

import { methodsOf } from "./methods.js";
import { Owner } from "./owner.js";
import { colourings, patternOf } from "./rules.js";
import { isHiddenDate, removeSpoilers } from "./spoilers.js";
import { openable, tileRow } from "./widgets.js";
import { asStored, sum, withoutAccents } from "./wording.js";

export const inAnyOrder = (opener) => opener?.split(" ").sort().join(" ");

export class Game extends Owner {
  #numbers = new Map();
  #tiles;

  /** The answers of `firstHiddenDate` and later dates are hidden; with null, none is. */
  constructor(data, firstHiddenDate = null) {
    super(removeSpoilers(data, firstHiddenDate), { game: data.name }, data.rules.language);
    this.firstHiddenDate = firstHiddenDate;
    this.rules = data.rules;
    this.verdict = data.verdict;
    this.#tiles = new Map(Object.entries(data.tiles));
    this.length = this.tiles(data.entropy.columns.opener[0]).length;
    this.hasAllAnswers = data.answers.columns.word.length === data.answers.total;
  }

  isHidden(date) {
    return isHiddenDate(date, this.firstHiddenDate);
  }

  /** The dates on which the word was the answer, in order. A date is null where the list has none. */
  getAnswerDates(word) {
    const byWord = this.once("past", () => Map.groupBy(this.rows(this.data.past), ({ answer }) => answer));
    return byWord.get(word)?.map(({ date }) => date) ?? [];
  }

  /** `answers`, and then the past answers that the game's list lacks. */
  get allAnswers() {
    return this.once("all answers", () => {
      const isVisible = ({ word }) => this.getAnswerDates(word).length > 0;
      return [...this.answers, ...this.rows(this.data.answers.unlisted).filter(isVisible)];
    });
  }

  /** Likeliest first, and so those that are ruled out as past last. */
  get answers() {
    const withTiles = (row) => ({ ...row, tiles: this.numbered(row.word) });
    return this.once("answers", () => this.rows(this.data.answers).map(withTiles));
  }

  answer(word) {
    return this.once("by word", () => new Map(this.allAnswers.map((row) => [row.word, row]))).get(word);
  }

  /** The answers first, so that a tie goes to a likely word. */
  get guesses() {
    return this.once("guesses", () => {
      const listedWords = new Set(this.data.answers.columns.word);
      const others = this.data.entropy.columns.opener.filter((word) => !listedWords.has(word));
      return [...this.answers, ...others.map((word) => ({ word, tiles: this.numbered(word) }))];
    });
  }

  /** Whether this is a legal guess, or several. */
  isOpener(text) {
    const legal = this.once("legal", () => new Set(this.guesses.map(({ word }) => word)));
    const isRanked = (ranking) => ranking.isPlayed && this.rowOf(ranking, text);
    return text.split(" ").every((word) => legal.has(word)) || this.rankings.some(isRanked);
  }

  /** The stages that ran, weakest first. Each has its method's words, and rows with a rank and an opener. */
  get rankings() {
    return this.once("rankings", () => {
      const methods = methodsOf(this.rules.depth_steps);
      const byBits = (name) => ({
        ...methods[name],
        total: this.data[name].total,
        rows: this.rows(this.data[name]).map((row, i) => ({ ...row, rank: i + 1 })),
      });
      const played = this.data.strategies.map(({ openers, ...counts }) => ({
        ...methods[counts.name] ?? { label: `${counts.name} play`, title: `${counts.name} play` },
        ...counts,
        isPlayed: true,
        total: openers.total,
        rows: this.rows(openers).map((row) => ({
          ...row,
          score: row.expected_guesses ?? row.unlimited_expected_guesses ?? null,
        })),
      }));
      return [byBits("entropy"), byBits("depth"), ...played].filter(({ total }) => total > 0);
    });
  }

  get strategies() {
    return this.rankings.filter(({ isPlayed }) => isPlayed);
  }

  ranking(name) {
    return this.rankings.find((ranking) => ranking.name === name);
  }

  /** What views start from, as {ranking, row}: the verdict's or, without one, the strongest ranking's first. */
  get leading() {
    const ranking = this.ranking(this.verdict?.strategy) ??
      this.rankings.findLast(({ rows }) => rows[0].score !== null);
    return { ranking, row: this.rowOf(ranking, this.verdict?.opener) ?? ranking.rows[0] };
  }

  rowOf(ranking, opener) {
    const indexRows = () => new Map(ranking.rows.map((row) => [row.opener, row]));
    return ranking && this.once(ranking, indexRows).get(opener);
  }

  /** How many answers the strategies are scored on, which `score_on` makes fewer than all. */
  get scored() {
    const { distribution } = this.leading.row;
    return distribution ? sum(distribution) : this.data.answers.possible;
  }

  /** The stored word that a reader means, who may type capitals, or accents that the game leaves out. */
  meant(typed) {
    const text = asStored(typed ?? "", this.language);
    return this.isOpener(text) || !this.isOpener(withoutAccents(text)) ? text : withoutAccents(text);
  }

  /** The same for an opener. A fixed opening that is listed only in another order of its words is that one. */
  openerMeant(typed) {
    const text = this.meant(typed);
    if (!text.includes(" ")) return text;
    const listed = [
      ...this.strategies.flatMap(({ rows }) => rows.map(({ opener }) => opener)),
      ...this.data.plain.flatMap(({ rows }) => rows.columns.opener ?? []),
    ];
    const isSame = (opener) => inAnyOrder(opener) === inAnyOrder(text);
    return listed.includes(text) ? text : listed.find(isSame) ?? text;
  }

  tiles(word) {
    return this.#tiles.get(word) ?? [...word];
  }

  /** A word as rules.js takes it. */
  numbered(word) {
    return this.tiles(word).map((tile) => {
      if (!this.#numbers.has(tile)) {
        const plain = tile.replace(/./gu, (letter) => this.data.plain_forms[letter] ?? letter);
        if (!this.#numbers.has(plain)) this.#numbers.set(plain, this.#numbers.size);
        this.#numbers.set(tile, this.#numbers.get(plain));
      }
      return this.#numbers.get(tile);
    });
  }

  feedback(guess, answer) {
    return patternOf(colourings([this.numbered(guess)], [this.numbered(answer)])[0], this.length);
  }

  opener(text) {
    return this.link({ view: "opener", word: text }, this.word(text));
  }

  openers(texts, total = texts.length) {
    return openable(texts.map((text) => this.opener(text)), 3, total);
  }

  tileRow(word, pattern, size = "") {
    return tileRow(this.tiles(word).map((tile) => this.capitals(tile)), pattern, size);
  }

  /** A link to play this tree, if the page has it. */
  playLink(strategy, opener, text = "Play") {
    const isHeld = this.data.trees.some((tree) => tree.strategy === strategy && tree.opener === opener);
    return isHeld && this.link({ view: "play", strategy, opener }, text);
  }
}
