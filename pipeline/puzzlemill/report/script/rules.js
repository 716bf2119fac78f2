// The game's rules. Here a word is a list of its tiles' numbers, and colours are a number in base 3.

const [GREY, GREEN] = ["0", "2"];
const tables = [];
// By tile, its places in the guess that is being coloured, as bits.
const places = new Uint16Array(2 ** 16);

/** For each set of places, as bits, the colours that are yellow just there. */
const yellowAt = (length) =>
  tables[length] ??= Int32Array.from(
    { length: 2 ** length },
    (_, bits) => parseInt([...bits.toString(2).padStart(length, "0")].reverse().join(""), 3),
  );

export const patternOf = (code, length) => code.toString(3).padStart(length, "0");
export const isWin = (pattern) => /^2+$/.test(pattern);

/** What each guess gets from each answer, a guess after another. */
export function colourings(guesses, answers) {
  const { length } = guesses[0];
  const [yellow, codes] = [yellowAt(length), new Int32Array(guesses.length * answers.length)];
  let at = 0;
  for (const guess of guesses) {
    for (let i = 0; i < length; i++) places[guess[i]] |= 1 << i;
    for (const answer of answers) {
      let green = 0;
      for (let i = 0; i < length; i++) green |= places[answer[i]] & 1 << i;
      let coloured = green;
      // Each other tile of the answer colours the leftmost of its kind that is still grey.
      for (let i = 0; i < length; i++) {
        const grey = places[answer[i]] & ~coloured & (green >> i & 1) - 1;
        coloured |= grey & -grey;
      }
      codes[at++] = yellow[green] + yellow[coloured];
    }
    for (let i = 0; i < length; i++) places[guess[i]] = 0;
  }
  return codes;
}

/** A test of whether the mode allows a word after this guess has got this pattern. */
export function allowedAfter(mode, guess, pattern) {
  const code = parseInt(pattern, 3);
  if (mode === "strict") return (word) => colourings([guess], [word])[0] === code;
  if (mode !== "hard") return (_word) => true;
  const greens = [...guess.keys()].filter((i) => pattern[i] === GREEN);
  const shown = guess.filter((_, i) => pattern[i] !== GREY);
  const count = (tiles, wanted) => tiles.reduce((total, tile) => total + Number(tile === wanted), 0);
  return (word) =>
    greens.every((i) => word[i] === guess[i]) &&
    shown.every((tile) => count(word, tile) >= count(shown, tile));
}
