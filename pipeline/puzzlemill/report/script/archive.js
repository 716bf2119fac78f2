// A Letter Boxed archive, and its findings.

import { barChart } from "./charts.js";
import { make } from "./dom.js";
import { Owner } from "./owner.js";
import { plainFindings } from "./plain.js";
import { aboutPuzzle, puzzleLink, STATUSES } from "./puzzles.js";
import { card, code, columns, definitions, paragraph, strong } from "./widgets.js";
import { counted, grouped, listed, percent, say } from "./wording.js";

export class Archive extends Owner {
  constructor(data) {
    super(data, { archive: data.name }, data.language);
  }

  get puzzles() {
    return this.once("puzzles", () => {
      const solutionsOf = Map.groupBy(this.rows(this.data.solutions), ({ of }) => of);
      return this.rows(this.data.puzzles).map((puzzle, i) => ({
        ...puzzle,
        solutions: solutionsOf.get(i) ?? [],
      }));
    });
  }
}

export function archiveFindings(archive) {
  const { puzzles: { total }, statuses, fewest_words, checked, accepted, tries } = archive.data;
  const { solved = 0, ...failed } = statuses;
  const others = Object.entries(failed).map(([status, count]) =>
    archive.link({ view: "puzzles", find: status }, `${grouped(count)} ${STATUSES[status]}`)
  );
  const byWords = Object.entries(fewest_words).map(([words, count]) =>
    `${grouped(count)} in ${counted(words, "word")}`
  );
  const hardest = archive.puzzles.find(({ hardness }) => hardness === 1);
  const outcome = strong(`${grouped(solved)} of ${counted(total, "puzzle is", "puzzles are")} solved`);
  const lead = say`${outcome}${solved > 0 && [": ", listed(byWords)]}.`;
  const findings = [
    solved > 0 &&
    [
      "What is proven",
      "Those are the fewest words that the word lists allow, and solutions are counted exactly.",
    ],
    others.length > 0 && ["Not solved", say`${listed(others)}.`],
    checked > 0 && [
      "Accepted",
      say`The game accepts the best solution of ${grouped(accepted)} of the ${counted(checked, "puzzle")} that
        can be checked (${percent(accepted / checked)}).`,
      archive.data.uses_own_lists && "That is no test, since they were solved with the game's own lists.",
    ],
    tries.puzzles > 0 && [
      "Open play",
      say`Without the game's list, ${grouped(tries.at_once)} of ${counted(tries.puzzles, "win")} came at the
        first try. On average ${tries.mean.toFixed(2)} words were refused.`,
      checked > tries.puzzles &&
      `That leaves out ${counted(checked - tries.puzzles, "puzzle")} that it did not win.`,
      archive.data.has_learned && say`A puzzle that is also in ${code("learn_from")} is no fair test.`,
    ],
    solved > 1 && [
      archive.link({ view: "puzzles", order: "hardest" }, "Hardest"),
      say`${puzzleLink(archive, hardest)}: ${aboutPuzzle(hardest)}.`,
    ],
  ];
  return [
    make("div.lead", paragraph(lead, archive.link({ view: "puzzles" }, "Browse them"))),
    definitions([...findings, ...plainFindings(archive)], "findings"),
  ];
}

export function archiveView(archive) {
  const { fewest_words, solution_counts, bands } = archive.data;
  const chart = (title, xTitle, tally) => {
    const bars = Object.entries(tally).map(([label, count]) => ({ label, count }));
    return bars.some(({ count }) => count > 0) &&
      barChart({ title, about: archive.name, xTitle, unit: "puzzle", bars });
  };
  const charts = columns(
    chart("Fewest words", "words in the shortest solution", fewest_words),
    chart("How many solutions", "solutions with the fewest words", solution_counts),
    chart("Difficulty", "band", bands),
  );
  return [card(null, archiveFindings(archive)), charts];
}
