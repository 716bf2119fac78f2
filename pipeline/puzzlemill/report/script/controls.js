// What the reader presses, picks and types into.

import { make } from "./dom.js";

export const controls = (...items) => make("div.controls", items);

const labelled = (label, control) => make("label", make("span", label), control);

/** Without an action it is greyed out but can hold the focus, which a disabled button would drop. */
export const button = (id, label, action, attributes = {}) =>
  make("button", { id, onclick: action || null, "aria-disabled": !action && "true", ...attributes }, label);

/** One that changes what lies under the pointer, so that main.js takes a double click on it as one. */
export const mover = (id, label, action, style = null) =>
  button(id, label, action, { class: style, "data-move": "" });

/** Each option is {name, title}. Browsers restore a menu after Back unless `autocomplete` is off. */
export function menu(id, label, options, chosen, choose) {
  const option = ({ name, title }) => make("option", { value: name, selected: name === chosen && "" }, title);
  const onchange = (event) => choose(event.target.value);
  return labelled(label, make("select", { id, autocomplete: "off", onchange }, options.map(option)));
}

/** A menu that sets the place's field. */
export const choice = (place, field, label, options, chosen) =>
  menu(field, label, options, chosen.name, (name) => place.go({ [field]: name, page: null }));

/** Its text is the place's field of that name. The Enter key calls `submit`. */
export function searchBox(place, field, label, placeholder, submit = null) {
  const value = place.fields[field] ?? "";
  const oninput = (event) => place.adjust({ [field]: event.target.value, page: null, groups: null });
  const onkeydown = ({ key, isComposing, repeat }) => {
    if (key === "Enter" && !isComposing && !repeat) submit?.();
  };
  const unaided = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  return labelled(
    label,
    make("input", { id: field, type: "search", value, placeholder, oninput, onkeydown, ...unaided }),
  );
}
