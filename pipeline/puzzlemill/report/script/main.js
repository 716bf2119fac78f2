// The frame around the views: which one a place shows, the navigation, and the events that redraw it.

import { answersView } from "./answers.js";
import { Archive, archiveFindings, archiveView } from "./archive.js";
import { backtestView } from "./backtest.js";
import { button, menu } from "./controls.js";
import { getLocalDate } from "./dates.js";
import { make, redraw } from "./dom.js";
import { Game } from "./game.js";
import { sideBySideView } from "./games.js";
import { historyView } from "./history.js";
import { methodsView } from "./methods.js";
import { renderDiagnostics, renderSpoilerNotice } from "./notices.js";
import { openerView, rankingsView } from "./openers.js";
import { href, Place } from "./place.js";
import { plainView, titleOf } from "./plain.js";
import { playView } from "./play.js";
import { puzzlesView, puzzleView } from "./puzzles.js";
import { reviewsView } from "./reviews.js";
import { readStorage, writeStorage } from "./storage.js";
import { gameFindings, rulesLine, summaryView } from "./summary.js";
import { paged } from "./tables.js";
import { card, link, note, paragraph } from "./widgets.js";

const HOME_TITLE = document.title;
const data = JSON.parse(document.getElementById("data").textContent);
const archives = data.archives.map((archive) => new Archive(archive));

/** `draw(owner, place)` makes it. One that is `under` another has no tab of its own. */
const view = (name, label, draw, under = null) => ({ name, label, draw, under });

/** One entry of the top menu. Its owner is a game, an archive, or for the overview all the games. */
function section(title, owner, findings, views) {
  const plainOne = (plain) =>
    view(plain.name, titleOf(plain), (owner, place) => plainView(owner, place, plain));
  const all = [...views.filter(Boolean), ...owner.data?.plain.map(plainOne) ?? []];
  return { title, name: href(owner.fields ?? {}), fields: owner.fields ?? {}, owner, findings, views: all };
}

const gameSection = (game) =>
  section(`Wordle: ${game.name}`, game, () => [rulesLine(game), gameFindings(game)], [
    view(undefined, "Findings", summaryView),
    view("play", "Play", playView),
    view("rankings", "Rankings", rankingsView),
    view("opener", "Any opener", openerView),
    view("answers", "Answers", answersView),
    game.data.history?.lines.total > 0 && view("history", "History", historyView),
    game.data.backtest.total > 0 && view("backtest", "Backtest", backtestView),
    game.data.reviews.players.total > 0 && view("reviews", "Played games", reviewsView),
  ]);

const archiveSection = (archive) =>
  section(`Letter Boxed: ${archive.name}`, archive, archiveFindings, [
    view(undefined, "Findings", archiveView),
    view("puzzles", "Puzzles", puzzlesView),
    view("puzzle", "Puzzle", puzzleView, "puzzles"),
  ]);

function renderOverview(ownedSections, place) {
  if (ownedSections.length === 0) return paragraph("No game or archive has been built.");
  const summary = ({ title, fields, owner, findings }) => card(link(fields, title), findings(owner));
  return paged(place, ownedSections, 10, (shown) => shown.map(summary));
}

/** The overview, then each game and archive. `firstHiddenDate` is as for `Game`. */
function buildSections(firstHiddenDate) {
  const games = data.games.map((game) => new Game(game, firstHiddenDate));
  const ownedSections = [...games.map(gameSection), ...archives.map(archiveSection)];
  const home = section("Overview", games, null, [
    view(undefined, "Findings", (_games, place) => renderOverview(ownedSections, place)),
    games.length > 1 && view("games", "Games side by side", sideBySideView),
    view("methods", "Methods and terms", methodsView),
  ]);
  return [home, ...ownedSections];
}

let sections = buildSections(getLocalDate());

/** Lasts until a reload. It is not in the URL, so that a shared link reveals nothing. */
function revealAnswers() {
  sections = buildSections(null);
  draw();
}

function isDark() {
  const chosen = document.documentElement.style.colorScheme;
  return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

function switchTheme() {
  const theme = isDark() ? "light" : "dark";
  document.documentElement.style.colorScheme = theme;
  writeStorage("localStorage", "theme", theme);
  draw();
}

// By its page, the game in progress, to which the Play tab returns. Session storage carries it over a reload.
const IN_PROGRESS_KEY = `games in ${location.pathname}`;
const inProgress = new Map(JSON.parse(readStorage("sessionStorage", IN_PROGRESS_KEY)));

function saveGameInProgress(place) {
  inProgress.set(place.page, place.with({}));
  writeStorage("sessionStorage", IN_PROGRESS_KEY, JSON.stringify([...inProgress]));
}

function linkTo(fields) {
  const page = href({ game: fields.game, archive: fields.archive, view: fields.view });
  return inProgress.get(page) ?? href(fields);
}

function header(section, view, place) {
  const tabName = view.under ?? view.name;
  const tab = ({ name, label }) =>
    make(
      "a",
      { href: linkTo({ ...section.fields, view: name }), "aria-current": name === tabName && "page" },
      label,
    );
  // Another game or archive opens on the same view and word, if it has that view.
  const change = (fragment) => {
    const { fields, views } = sections.find(({ name }) => name === fragment);
    const { word, find, order, by } = place.fields;
    const hasIt = tabName && views.some(({ name }) => name === tabName);
    visit(hasIt ? linkTo({ ...fields, view: tabName, word, find, order, by }) : fragment);
  };
  const theme = isDark() ? "Light" : "Dark";
  const top = make("div.top", [
    make("a.brand", { href: "#" }, "puzzlemill"),
    menu("section", "Game or archive", sections, section.name, change),
    button("theme", theme, switchTheme, { "aria-label": `Switch to the ${theme.toLowerCase()} theme` }),
  ]);
  const tabs = section.views.filter(({ under }) => !under).map(tab);
  return make("header", top, make("nav", { "aria-label": section.title }, tabs));
}

function draw() {
  const place = new Place(draw);
  const { game, archive, view: name } = place.fields;
  const asked = sections.find(({ fields }) => fields.game === game && fields.archive === archive);
  const [home] = sections;
  const section = asked ?? home;
  const found = asked?.views.find((view) => view.name === name);
  const view = found ?? section.views[0];
  if (found?.name === "play") saveGameInProgress(place);
  const lead = view.name ? view.label : section.owner.data?.headline;
  const titles = [lead, section !== home && section.title, "puzzlemill report"];
  document.title = view === home.views[0] ? HOME_TITLE : titles.filter(Boolean).join(" · ");
  const games = [section.owner].flat().filter((owner) => owner instanceof Game);
  const diagnostics = data.diagnostics.filter(({ target }) =>
    section === home ? !view.name : target === section.owner.data.target
  );
  // Its id has another page replace it whole.
  const main = make("main", { id: place.page, tabindex: -1 }, [
    make("h1", section === home && view.name ? view.label : section.title),
    !found && paragraph("What this link names is not in the report."),
    section.owner instanceof Game && rulesLine(section.owner),
    renderDiagnostics(diagnostics, home.owner, Boolean(view.name)),
    view.name !== "methods" && renderSpoilerNotice(games, revealAnswers),
    view.draw(section.owner, place),
  ]);
  const footer = make("footer", data.credits.map((line) => note(line)));
  redraw(
    document.getElementById("page"),
    make("div", { id: "page" }, header(section, view, place), main, footer),
  );
  const isTooWide = (box) => box.scrollWidth > box.clientWidth;
  for (const box of [...document.querySelectorAll(".scroll")].filter(isTooWide)) box.classList.add("stacked");
  const [tabs, current] = [document.querySelector("nav"), document.querySelector("[aria-current]")];
  if (current instanceof HTMLElement) {
    tabs.scrollLeft = current.offsetLeft - (tabs.clientWidth - current.offsetWidth) / 2;
  }
}

function visit(fragment) {
  const left = new Place(draw).page;
  history.pushState(null, "", fragment);
  draw();
  scrollTo(0, 0);
  if (new Place(draw).page === left) return;
  if (!document.querySelector("header").contains(document.activeElement)) {
    document.querySelector("main").focus({ preventScroll: true });
  }
}

let hasMoved = false;

function onClick(event) {
  // The first click of a double click changes what lies under the second.
  if (event.detail > 1 && hasMoved) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const anchor = event.target.closest("a[href^='#']");
  hasMoved = Boolean(anchor ?? event.target.closest("[data-move]"));
  if (anchor && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    visit(anchor.getAttribute("href"));
  }
}

const theme = readStorage("localStorage", "theme");
if (theme) document.documentElement.style.colorScheme = theme;
document.addEventListener("click", onClick, { capture: true });
addEventListener("popstate", draw);
addEventListener("resize", draw);
draw();
