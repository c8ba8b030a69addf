/** An element of index.html. */
export function byId<Found extends HTMLElement>(id: string, kind: new () => Found): Found {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

/** A new element. A string among the children is always text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function note(text: string): HTMLElement {
  return element("p", "note", text);
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  return Object.assign(element("button", "", label), { onclick: onClick });
}
