import { button, byId, element } from "../dom.ts";

const notice = byId("notice", HTMLDivElement);

/** One line above the editors. It replaces the one before it. */
export function showNotice(kind: "news" | "problem", text: string, ...controls: HTMLElement[]): void {
  notice.className = kind;
  notice.replaceChildren(element("p", "", text), ...controls, button("Close", hideNotice));
}

export function hideNotice(): void {
  notice.replaceChildren();
}
