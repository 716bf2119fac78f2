// An archive's puzzles, and one puzzle's solutions. None is shown until the reader asks for it.

import { boardDrawing } from "./board.js";
import { button, controls, mover } from "./controls.js";
import { make } from "./dom.js";
import { finder, LATEST, least, leftOut, most, numberColumn, paged, table, textColumn } from "./tables.js";
import { badge, card, code, columns, command, note, paragraph } from "./widgets.js";
import { counted, grouped, joined, percent, rankOf, say } from "./wording.js";

export const STATUSES = {
  solved: "solved",
  unsolved: "unsolved",
  invalid: "invalid",
  too_large: "too large to search",
};

const named = (words) => words?.join(" ");

/** A board that could not be read is named by what was written, between question marks. */
function titleOf(puzzle) {
  const [, date, board] = puzzle.match(/^(?:(\d{4}-\d\d-\d\d)_)?(.*)$/s);
  const parts = [date, board.replace(/^\?(.*)\?(#\d+)?$/s, "“$1”$2")];
  return joined(parts.map((part) => part && make("span.whole", part)));
}

export const puzzleLink = (archive, { puzzle }) => archive.link({ view: "puzzle", puzzle }, titleOf(puzzle));

/** What the game is known to do outranks any estimate. */
function acceptance(accepted, confidence) {
  if (accepted === null) return confidence !== null && `${percent(confidence)} likely to be accepted`;
  return accepted ? badge("good", "the game accepts it") : badge("bad", "the game refuses it");
}

/** Gives no word away. */
export function aboutPuzzle({ status, error, why_unsolved, solution_count, fewest_words, difficulty, band }) {
  if (status !== "solved") {
    return say`${badge(status === "too_large" ? "plain" : "bad", STATUSES[status])} ${error ?? why_unsolved}`;
  }
  return [
    `${counted(BigInt(solution_count), "solution")} of ${counted(fewest_words, "word")}`,
    difficulty !== null && ` · ${band}, difficulty ${(Math.floor(10 * difficulty) / 10).toFixed(1)}`,
  ];
}

function bestSolution(
  { best_solution, best_accepted, best_confidence, fewest_words, solution_count },
  chain,
) {
  const shortest = solution_count === "1" ? "solution is" : "solutions are all";
  const why =
    `This has ${best_solution.length} words, because the ${fewest_words}-word ${shortest} doubtful.`;
  const isLonger = best_solution.length > fewest_words;
  return make(
    "div.solution",
    paragraph(chain),
    note(acceptance(best_accepted, best_confidence)),
    isLonger && note(why),
  );
}

/** Every solution of the puzzle that the page has, the best first. */
const knownOf = ({ best_solution, official_solution, solutions }) =>
  [best_solution, ...solutions.map(({ words }) => words), official_solution].filter(Boolean);

function puzzleCard(archive, puzzle, place) {
  const { puzzle: name, sides, best_solution: best } = puzzle;
  const isShown = best && place.fields.shown === name;
  const hasOthers = new Set(knownOf(puzzle).map(named)).size > 1 || puzzle.solution_count !== "1";
  const toggle = () => place.adjust({ shown: isShown ? null : name });
  const about = make("div", [
    make("h2", puzzleLink(archive, puzzle)),
    note(aboutPuzzle(puzzle)),
    best && controls(
      mover(null, isShown ? "Hide solution" : "Show solution", toggle, "reveal"),
      isShown && hasOthers &&
        archive.link({ view: "puzzle", puzzle: name, solution: "best" }, "Other solutions"),
    ),
    isShown && bestSolution(puzzle, archive.word(named(best))),
  ]);
  return make("section.card.puzzle", sides && boardDrawing(archive, sides, isShown ? best : []), about);
}

/** Whether these letters are some of one side's, or the whole board's, in any order. */
function isOnBoard(letters, sides) {
  const isAmong = (all) => [...letters].every((letter) => all.includes(letter));
  return sides.some(isAmong) || (letters.length === sides.join("").length && isAmong(sides.join("")));
}

function has({ puzzle, date, sides, status, band }, term) {
  const labels = [status, ...STATUSES[status].split(" "), band ?? ""];
  return labels.some((label) => label.startsWith(term)) ||
    puzzle.slice(date ? 11 : 0).includes(term) || puzzle === term ||
    (sides && term.split(/[-_/:|]/).every((part) => isOnBoard(part, sides)));
}

export function puzzlesView(archive, place) {
  const { puzzles, data } = archive;
  const boardIn = (text) => /^[\p{L} -]+$/u.test(text) ? text.replaceAll(" ", "-") : "abc-def-ghi-jkl";
  const hardness = ({ hardness }) => hardness;
  const found = finder(archive, place, puzzles.toReversed(), {
    placeholder: "day, letters or status",
    has,
    getDates: ({ date }) => [date],
    missing: (text) =>
      say`No puzzle in this page matches. Search by a day, by sides in any order, or by a status.
        To solve any board: ${command("solve", boardIn(text))}`,
    orders: [LATEST, least("hardest", "Hardest", hardness), most("easiest", "Easiest", hardness)],
    size: 12,
    draw: (rows) => columns(rows.map((puzzle) => puzzleCard(archive, puzzle, place))),
  });
  const kept = "puzzles: the hardest, the latest, and the latest that were not solved";
  return [found, leftOut(puzzles.length, data.puzzles.total, kept)];
}

function solutionsCard(archive, puzzle, traceButton, place) {
  const { solutions, solution_count, official_solution } = puzzle;
  const remarksOn = ({ words, accepted, confidence, perfect }) => [
    acceptance(accepted, confidence),
    named(words) === named(official_solution) && "the game's own",
    perfect && "no letter repeats",
  ];
  const shown = [
    numberColumn("rank", ({ rank }) => grouped(rank)),
    textColumn("solution", ({ words }) => traceButton(words)),
    textColumn("about it", (solution) => joined(remarksOn(solution), " · ")),
  ];
  const text = (value) => `'${value.replaceAll("'", "''")}'`;
  const whose = `archive = ${text(archive.name)} AND puzzle = ${text(puzzle.puzzle)}`;
  const rest = say`These are ${rankOf(solutions.length, BigInt(solution_count))}. For all that the archive's
    ${code("keep")} lets it store: ${command("query", `SELECT * FROM solutions WHERE ${whose}`)}`;
  return card(
    `Solutions of ${counted(puzzle.fewest_words, "word")}`,
    note("Press one to trace it on the board."),
    paged(place, solutions, 12, (rows) => table(rows, shown)),
    solutions.length < BigInt(solution_count) && note(rest),
  );
}

export function puzzleView(archive, place) {
  const puzzle = archive.puzzles.find(({ puzzle }) => puzzle === place.fields.puzzle);
  if (!puzzle) {
    return card("No such puzzle", paragraph("The puzzle that this link names is not in the page."));
  }
  const { sides, best_solution: best, official_solution: official, par, tries } = puzzle;
  const [known, asked] = [knownOf(puzzle), place.fields.solution];
  const traced = asked !== undefined && (known.find((words) => named(words) === asked) ?? known[0]);
  const traceButton = (words) => {
    const trace = () => {
      place.adjust({ solution: named(words) });
      document.getElementById("traced").scrollIntoView({ block: "nearest" });
    };
    const attributes = { class: "reply", "aria-pressed": String(named(words) === named(traced)) };
    return button(null, archive.word(named(words)), trace, attributes);
  };
  const key = (word, i) => make(`span.key.series${i % 8}`, archive.word(word));
  const toggle = () => place.adjust({ solution: traced ? null : "best", page: null });
  const effort = tries > 0 ? `after ${counted(tries, "refused word")}` : "at the first try";
  const board = card(
    titleOf(puzzle.puzzle),
    note(aboutPuzzle(puzzle), par !== null && `· the game's par is ${par}`),
    sides && make("div.large", { id: "traced" }, [
      boardDrawing(archive, sides, traced || []),
      traced && paragraph("From the ring:", ...traced.map(key)),
    ]),
    known.length > 0 && controls(mover("reveal", traced ? "Hide solutions" : "Show solutions", toggle)),
    traced && [
      best && [make("h3", "The one to type in"), bestSolution(puzzle, traceButton(best))],
      tries !== null && note(`Played without the game's list, it is won ${effort}.`),
      official && [make("h3", "The game's own answer"), paragraph(traceButton(official))],
    ],
  );
  return columns(
    board,
    traced && puzzle.solutions.length > 0 && solutionsCard(archive, puzzle, traceButton, place),
  );
}
