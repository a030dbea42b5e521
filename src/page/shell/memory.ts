// What each step of the browser's history remembers, so that Back returns to the same place.

export interface Camera {
  zoom: number;
  /** The middle of the view, from 0 to 1. */
  x: number;
  y: number;
}

export interface Memory {
  scroll?: number;
  /** Of a part that scrolls by itself. */
  innerScroll?: [number, number];
  /** A selector for the element that had the focus, and its place among those that match. */
  focus?: [string, number];
  /** The rows of the list that were shown. */
  rows?: number;
  camera?: Camera;
}

const memories = new Map<number, Memory>();

/** That of the step which is shown. Views read it and write to it. */
export let memory: Memory = {};

/** What goes with the reader from step to step, and outlasts a reload. Call `keep` on a change. */
export const kept: { weights?: [string, number][] } = history.state?.kept ?? {};

export function keep() {
  history.replaceState({ step: history.state?.step ?? Math.random(), kept }, "");
}

/** Takes up the present step's memory, and says whether the step is new. A new step in the same
 * view starts where the last one was. */
export function recall(isSameView: boolean) {
  keep();
  const known = memories.get(history.state.step);
  memory = known ?? (isSameView ? { ...memory, rows: undefined } : {});
  memories.set(history.state.step, memory);
  return !known;
}

function selectorOf(element: Element) {
  const name = ["id", "href", "aria-label"].find((own) => element.hasAttribute(own));
  return name ? `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]` : element.tagName;
}

export function noteFocus(main: HTMLElement, target: Element) {
  const element = target.closest("a, button, input, select, summary, [tabindex]");
  if (!element) return;
  const selector = selectorOf(element);
  memory.focus = [selector, [...main.querySelectorAll(selector)].indexOf(element)];
}

export function notePlace(main: HTMLElement) {
  const inner = main.querySelector("[data-scrolls]");
  memory.scroll = scrollY;
  if (inner) memory.innerScroll = [inner.scrollLeft, inner.scrollTop];
}

export function restorePlace(main: HTMLElement) {
  scrollTo(0, memory.scroll ?? 0);
  main.querySelector("[data-scrolls]")?.scrollTo(...(memory.innerScroll ?? [0, 0]));
}

export function rememberedFocus(main: HTMLElement): HTMLElement | undefined {
  return memory.focus && main.querySelectorAll<HTMLElement>(memory.focus[0])[memory.focus[1]];
}
