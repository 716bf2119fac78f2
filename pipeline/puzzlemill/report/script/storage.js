// Web storage. A browser may deny it to a local file, and then a value lasts only until the page is reloaded.

/** `area` is "localStorage" or "sessionStorage". Returns null if the key is unset. */
export function readStorage(area, key) {
  try {
    return globalThis[area].getItem(`puzzlemill ${key}`);
  } catch {
    return null;
  }
}

export function writeStorage(area, key, value) {
  try {
    globalThis[area].setItem(`puzzlemill ${key}`, value);
  } catch {
    // The caller holds the value in memory too.
  }
}
