"""A script that checks the layout and the text of every view."""

# Visits every tab of every section, and returns how many there are and what is wrong with any.
# Its argument is more places.
TOUR = """
const faults = [];
const visit = (place) => { history.replaceState(null, "", place); dispatchEvent(new Event("popstate")); };
const all = (selector) => [...document.querySelectorAll(selector)];
const places = all("#section option").map((option) => option.value).flatMap((section) => {
  visit(section);
  return all("nav a").map((tab) => tab.getAttribute("href"));
});
for (const place of [...places, ...arguments[0]]) {
  visit(place);
  const fault = (what) => faults.push(`${place}: ${what}`);
  if (document.documentElement.scrollWidth > innerWidth) fault("wider than the window");
  for (const word of all(".word")) if (word.getClientRects().length > 1) fault(`${word.textContent} breaks`);
  const isCut = (table) => table.scrollWidth > table.clientWidth;
  if (all(".scroll").some(isCut)) fault("a cut table");
  const marks = all(".series .mark").map((mark) => mark.getBoundingClientRect());
  for (const label of all(".chart > .value")) {
    const { left, right, top, bottom } = label.getBoundingClientRect();
    const isUnder = (at) => at.left < right && left < at.right && at.top < bottom && top < at.bottom;
    if (marks.some(isUnder)) fault(`${label.textContent} covers a mark`);
  }
  const leak = all("main")[0].innerHTML.match(/.{0,30}(undefined|null|NaN|Infinity|\\[object).{0,30}/);
  if (leak) fault(leak[0]);
  scrollTo(0, 5000);
  if (document.querySelector("header").getBoundingClientRect().top !== 0) fault("the navigation left");
}
return [places.length, faults];
"""
