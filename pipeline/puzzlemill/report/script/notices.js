// What precedes a view: the diagnostics that still hold, and the notice that answers are hidden.

import { mover } from "./controls.js";
import { make } from "./dom.js";
import { listHiddenTexts } from "./spoilers.js";
import { badge, day, folded, strong } from "./widgets.js";
import { counted, grouped, joined, say } from "./wording.js";

const MAX_UNFOLDED_COUNT = 3;

/** Each diagnostic is {level, code, target, message}. Errors come first. `isBrief` folds all the warnings. */
export function renderDiagnostics(diagnostics, games, isBrief) {
  if (diagnostics.length === 0) return null;
  const { error: errors = [], warning: warnings = [] } = Object.groupBy(diagnostics, ({ level }) => level);
  const hiddenTexts = games.flatMap(listHiddenTexts);
  const items = [...errors, ...warnings].map(({ level, target, message }) => {
    const maskedMessage = hiddenTexts.reduce((text, hidden) => text.replaceAll(hidden, "[hidden]"), message);
    return make("p", joined([badge("bad", level), target && strong(target), maskedMessage]));
  });
  const rest = items.splice(Math.min(MAX_UNFOLDED_COUNT, isBrief ? errors.length : Infinity));
  const label = items.length > 0 ? `and ${grouped(rest.length)} more` : counted(rest.length, "warning");
  return make(
    "section.notice.bad",
    { id: "diagnostics", "aria-label": "Warnings" },
    items,
    rest.length > 0 && folded(label, rest),
  );
}

export function renderSpoilerNotice(games, reveal) {
  const game = games.find(({ data }) => data.isAheadOfReader);
  return game && make(
    "p.notice",
    { id: "spoilers" },
    say`This report is ahead of your date, ${day(game.firstHiddenDate)}. Whatever would give away that day's
      answer or a later one is hidden. ${mover("show-answers", "Show anyway", reveal)}`,
  );
}
