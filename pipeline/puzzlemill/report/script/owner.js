// What a game and an archive have in common: their data, their links and their language.

import { toRows } from "./columns.js";
import { make } from "./dom.js";
import { link } from "./widgets.js";
import { capitals, joined } from "./wording.js";

export class Owner {
  #made = new Map();

  /** `fields` are those that name it in the URL. */
  constructor(data, fields, language) {
    this.data = data;
    this.name = data.name;
    this.fields = fields;
    this.language = language;
  }

  /** Made when first asked for, since a page may have a thousand games. */
  once(key, make) {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key);
  }

  /** The rows of a table that the page holds by column. */
  rows(excerpt) {
    return this.once(excerpt, () => toRows(excerpt));
  }

  capitals(text) {
    return capitals(text, this.language);
  }

  /** Several are split by spaces. A line may end between them, never inside one. */
  word(text) {
    return joined(text.split(" ").map((word) => make("bdi.word", this.capitals(word))));
  }

  link(fields, text) {
    return link({ ...this.fields, ...fields }, text);
  }
}
