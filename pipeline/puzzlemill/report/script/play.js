// Help with a game in hand. The place holds its clues as `played`, and the row being set as `guess` and `tiles`.

import { answersTable, groupsTable } from "./answers.js";
import { button, controls, menu, mover, searchBox } from "./controls.js";
import { make } from "./dom.js";
import { advice, allowedBy, parseClues, playedOut, written } from "./position.js";
import { isWin } from "./rules.js";
import { leftOut } from "./tables.js";
import { badge, card, COLOURS, columns, command, note, openable, paragraph, strong } from "./widgets.js";
import { counted, formatChance, grouped, joined, say } from "./wording.js";

const WHY_WIDER = {
  past: "Only past answers fit, so they are taken as possible again.",
  unlisted: "No listed answer fits, so every legal guess that does is taken as possible. Check the colours.",
};

const labelOf = (game, { strategy }) => game.ranking(strategy)?.label ?? "play for its guarantee";

/** The one asked for or else the verdict's, then the others by the strength of their strategy. */
function treesFor(game, { strategy, opener }) {
  const wanted = opener === undefined ? game.verdict : { strategy, opener };
  const strength = (tree) =>
    tree.strategy === wanted?.strategy && tree.opener === wanted.opener
      ? game.rankings.length
      : game.rankings.findIndex(({ name }) => name === tree.strategy);
  return game.data.trees.toSorted((a, b) => strength(b) - strength(a));
}

function statusText(game, clues, { left, guess }) {
  const [limit, turn, last] = [game.rules.max_guesses, clues.length + 1, clues.at(-1)];
  const lost = badge("bad", "Lost");
  if (isWin(last?.pattern)) {
    return clues.length > limit
      ? say`${lost} ${game.word(last.guess)} comes on guess ${clues.length}, and the game allows ${limit}.`
      : say`${badge("good", "Won")} ${game.word(last.guess)} on guess ${clues.length} of ${limit}.`;
  }
  const now = turn > limit
    ? say`${lost} All ${limit} guesses are used.`
    : strong(`Guess ${turn} of ${limit}.`);
  if (!guess) return [now, game.hasAllAnswers && " No word fits these colours."];
  const play = say`${now} ${turn > limit ? `Guess ${turn} would be` : "Play"} ${game.word(guess)}`;
  const canWin = left.some(({ word }) => word === guess);
  if (!game.hasAllAnswers) return say`${play}.`;
  if (canWin && left.length === 1) return say`${play}, the only answer left.`;
  const answers = counted(left.length, "answer is", "answers are");
  return say`${play}. ${answers} left${canWin && ", and it is one of them"}.`;
}

/** Where the guess comes from and, unless that is proven play, the command that gives the exact one. */
function sourceText(game, clues, { left, guess, tree, pool }) {
  const suggest = command("suggest", ...clues.map((clue) => written([clue])), `--game=${game.name}`);
  const exact = say` For the exact best guess: ${suggest}`;
  if (tree) return [`From the stored tree of ${labelOf(game, tree)}.`, tree.strategy !== "optimal" && exact];
  if (!guess) return game.hasAllAnswers ? say`To find the clues at fault: ${suggest}` : exact;
  return [
    WHY_WIDER[pool],
    left.length > 1 && say` ${badge("plain", "quick estimate")} by this page.${exact}`,
  ];
}

/** What is wrong with a typed guess, as {text, isFatal}, or null. A doubtful word is not fatal, because the
 * reader's game may accept words that this one lacks. */
function findGuessProblem(game, clues, guess) {
  const tiles = game.tiles(guess);
  const alphabet = game.once("alphabet", () => new Set(game.guesses.flatMap(({ word }) => game.tiles(word))));
  const nonLetter = tiles.find((tile) => !alphabet.has(tile) && !/^[\p{L}\p{M}]+$/u.test(tile));
  if (nonLetter) return { text: `“${nonLetter}” is not a letter.`, isFatal: true };
  if (tiles.length !== game.length) {
    const text = `“${guess}” has ${counted(tiles.length, "letter")}, and a guess has ${game.length}.`;
    return { text, isFatal: true };
  }
  if (!game.isOpener(guess)) {
    return { text: say`${game.word(guess)} is not among this page's legal guesses.`, isFatal: false };
  }
  if (allowedBy(game, clues)(game.numbered(guess))) return null;
  return { text: say`${game.word(guess)} is not legal here in ${game.rules.mode} mode.`, isFatal: false };
}

/** A row of buttons. Pressing one calls `setPattern` with that tile's next colour. */
function renderEditableRow(game, { guess, pattern }, idPrefix, label, setPattern) {
  const tiles = game.tiles(guess).map((tile, i) => {
    const next = pattern.slice(0, i) + (Number(pattern[i]) + 1) % 3 + pattern.slice(i + 1);
    const attributes = {
      class: `tile ${COLOURS[pattern[i]]}`,
      "aria-label": `${tile}, ${COLOURS[pattern[i]]}`,
    };
    return button(`${idPrefix}-${i}`, game.capitals(tile), () => setPattern(next), attributes);
  });
  return make("div.tiles.large", { dir: "auto", role: "group", "aria-label": label }, tiles);
}

/** Stands in for the current row while the typed text is no guess, so that the controls below do not move. */
const renderBlankRow = (game) =>
  make(
    "div.tiles.large",
    { "aria-hidden": "true" },
    Array.from({ length: game.length }, () => make("span.tile")),
  );

/** The colours that have been set. Until then, a tile has its colour if that is certain. */
function patternFor(game, guess, left, tiles = "") {
  if (/^[012]+$/.test(tiles) && tiles.length === game.length) return tiles;
  const replies = game.hasAllAnswers ? left.map(({ word }) => game.feedback(guess, word)) : [];
  const colourAt = (i) => new Set(replies.map((reply) => reply[i])).size === 1 ? replies[0][i] : "0";
  return Array.from({ length: game.length }, (_, i) => colourAt(i)).join("");
}

function moveTo(place, clues, more = {}) {
  const unset = { guess: null, tiles: null, page: null, groups: null, find: null };
  place.go({ played: written(clues), ...unset, ...more });
  for (const id of ["board", "turn"]) document.getElementById(id).scrollIntoView({ block: "nearest" });
}

/** A menu of the stored trees, of which the first is being followed. */
function treeMenu(game, trees, place) {
  const all = game.data.trees;
  const option = (tree) => ({
    name: all.indexOf(tree),
    title: say`${game.capitals(tree.opener)}, ${labelOf(game, tree)}`,
  });
  const choose = (i) => moveTo(place, [], { strategy: all[i].strategy, opener: all[i].opener });
  return controls(menu("tree", "Stored tree", trees.map(option), all.indexOf(trees[0]), choose));
}

export function playView(game, place) {
  const trees = treesFor(game, place.fields);
  const { strategy, opener, played = "", tiles } = place.fields;
  const isGone = opener !== undefined && (trees[0]?.opener !== opener || trees[0].strategy !== strategy);
  const allClues = parseClues(game, played);
  const clues = allClues.slice(0, allClues.findIndex(({ pattern }) => isWin(pattern)) + 1 || undefined);
  const isWon = isWin(clues.at(-1)?.pattern);
  const advised = isWon ? { left: [], guess: null, pool: null, tree: null } : advice(game, clues, trees);
  const { left, tree } = advised;
  const typed = isWon ? "" : game.meant(place.fields.guess);
  const guess = typed || advised.guess;
  const problem = typed ? findGuessProblem(game, clues, typed) : null;
  const isWhole = Boolean(guess) && !problem?.isFatal;
  const pattern = isWhole && patternFor(game, guess, left, tiles);
  const move = (id, label, next, style) => mover(id, label, next && (() => moveTo(place, next())), style);
  const playOut = (word) => move(null, game.word(word), () => playedOut(game, clues, trees, word), "reply");
  const pick = (pattern, row) => move(`reply-${pattern}`, row, () => [...clues, { guess, pattern }], "reply");
  const isOdd = isWhole && tiles && !left.some(({ word }) => game.feedback(guess, word) === pattern);
  const hint = isOdd
    ? "No answer that is left gives these colours. Press a tile to change it."
    : "Press the tiles until they have your colours: grey, a yellow circle or a green square. Earlier rows can be corrected too.";
  const enteredRows = clues.map((clue, i) =>
    renderEditableRow(
      game,
      clue,
      `clue-${i}`,
      `Colours of guess ${i + 1}`,
      (pattern) =>
        place.adjust({ played: written(allClues.with(i, { ...clue, pattern })), tiles: typed && tiles }),
    )
  );
  const currentRow = isWhole
    ? renderEditableRow(
      game,
      { guess, pattern },
      "tile",
      "This guess's colours",
      (tiles) => place.adjust({ tiles }),
    )
    : !isWon && renderBlankRow(game);
  const enter = isWhole && (() => moveTo(place, [...clues, { guess, pattern }]));
  const undo = () =>
    moveTo(place, clues.slice(0, -1), { guess: clues.at(-1).guess, tiles: clues.at(-1).pattern });
  const lossChance = tree && game.rowOf(game.ranking(tree.strategy), tree.opener)?.loss_probability;
  const losses = clues.length === 0 && tree?.lost.length > 0 &&
    say`This strategy loses ${grouped(tree.lost.length)}
    of ${counted(game.data.answers.possible, "game")}${
      lossChance > 0 && `, a chance of ${formatChance(lossChance)}`
    }: ${openable(tree.lost.map(playOut), 10)}`;
  const board = card(
    "Your game",
    make("div", { id: "board" }, [
      // The rows come first, so that a longer status does not move a tile from under the pointer.
      make("div.played", make("div.rows", enteredRows), currentRow),
      make("p", { id: "turn", role: "status" }, statusText(game, clues, advised)),
      !isWon && make("p.note", { id: "source" }, sourceText(game, clues, advised)),
    ]),
    !isWon &&
      controls(searchBox(place, "guess", "Or your own guess", "any word", (!problem && enter) || null)),
    make(
      "p.note",
      { id: "hint", role: "status" },
      joined([problem && strong(problem.text), isWhole && hint]),
    ),
    controls(
      mover("enter", isWhole && problem ? "Enter anyway" : "Enter colours", enter, "primary"),
      mover("undo", "Undo", clues.length > 0 && undo),
      move("restart", "Start again", clues.length > 0 && (() => [])),
    ),
    make("div", losses),
  );
  const answers = left.length > 0 &&
    card(
      "Answers left",
      note("Press one to see the game played out to it."),
      answersTable(game, left, place, playOut),
    );
  const groups = isWhole && left.length > 1 &&
    card("Or pick the colours", groupsTable(game, guess, left, place, pick));
  return [
    trees.length > 1 && clues.length === 0 && treeMenu(game, trees, place),
    isGone && paragraph("The tree that this link names is not in the page."),
    columns(make("div", board, answers), groups),
    leftOut(game.data.trees.length, game.data.stored_trees, "trees"),
  ];
}
