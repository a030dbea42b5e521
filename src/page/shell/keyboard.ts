// Shortcuts, and groups of links that are one stop for Tab: within an element that has the
// attribute data-roving, the arrow keys move the focus.
import { sortedBy } from "../model/helpers";

const stopsOf = (group: Element) => [...group.querySelectorAll<HTMLElement>("a[href], button")];

function chooseStop(group: Element, chosen?: Element) {
  const stops = stopsOf(group);
  for (const stop of stops) stop.tabIndex = stop === (chosen ?? stops[0]) ? 0 : -1;
}

/** Call it on new content. */
export function prepareRoving(root: Element) {
  for (const group of root.querySelectorAll("[data-roving]")) chooseStop(group);
}

/** The nearest stop below or above, favouring those that are in line. */
function stopBeyond(from: Element, stops: HTMLElement[], sign: number) {
  const own = from.getBoundingClientRect();
  const others = stops
    .map((stop) => ({ stop, box: stop.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0 && sign * (box.y - own.y) > 3);
  const distance = ({ x, y }: DOMRect) => Math.abs(y - own.y) + 2 * Math.abs(x - own.x);
  return sortedBy(others, ({ box }) => distance(box))[0]?.stop;
}

function nextStop(from: HTMLElement, group: Element, key: string) {
  const stops = stopsOf(group);
  if (key === "Home" || key === "End") return stops[key === "Home" ? 0 : stops.length - 1];
  if (key === "ArrowDown" || key === "ArrowUp")
    return stopBeyond(from, stops, key === "ArrowDown" ? 1 : -1);
  return stops[stops.indexOf(from) + (key === "ArrowRight" ? 1 : -1)];
}

function onKey(event: KeyboardEvent) {
  const { key, target } = event as KeyboardEvent & { target: HTMLElement };
  const isTyping = target.matches("input, select, textarea") || target.isContentEditable;
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
  const group = target.closest("[data-roving]");
  if (group && /^(Arrow|Home|End)/.test(key)) nextStop(target, group, key)?.focus();
  else if (key === "/") document.querySelector<HTMLInputElement>("#search")?.select();
  else if (key === "[") document.querySelector<HTMLElement>("[rel=prev]")?.click();
  else if (key === "]") document.querySelector<HTMLElement>("[rel=next]")?.click();
  else return;
  event.preventDefault();
}

export function listenToKeys() {
  addEventListener("keydown", onKey);
  addEventListener("focusin", ({ target }) => {
    const group = target instanceof Element && target.closest("[data-roving]");
    if (group && target.matches("a, button")) chooseStop(group, target);
  });
}
