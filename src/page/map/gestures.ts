// Turns the wheel, a trackpad, fingers and keys into moves of the map.
import { clamp, sum } from "../model/helpers";

export interface Movable {
  /** Zooms about a point of the element, and then moves by so many pixels. */
  move(factor: number, about: number[], by?: number[]): void;
  reset(): void;
}

const ZOOM_A_PIXEL = 0.002; // of scrolling; a notch of a wheel is about 100
const PINCH_A_PIXEL = 0.01; // a trackpad's pinch arrives as a little scrolling with Ctrl
const PIXELS_A_LINE = 33;
const LEAST_DRAG = 5; // pixels; less is a click

const KEY_MOVES: Partial<Record<string, [number, number, number]>> = {
  "+": [1.5, 0, 0],
  "=": [1.5, 0, 0],
  "-": [1 / 1.5, 0, 0],
  ArrowLeft: [1, 60, 0],
  ArrowRight: [1, -60, 0],
  ArrowUp: [1, 0, 60],
  ArrowDown: [1, 0, -60],
};

export function pointIn(element: Element, { clientX, clientY }: MouseEvent) {
  const { x, y } = element.getBoundingClientRect();
  return [clientX - x, clientY - y];
}

/** The middle of the pointers, and how far they are from it. */
function gripOf(pointers: Map<number, number[]>) {
  const points = [...pointers.values()];
  const middle = [0, 1].map((axis) => sum(points.map((point) => point[axis])) / points.length);
  return { middle, spread: sum(points.map(([x, y]) => Math.hypot(x - middle[0], y - middle[1]))) };
}

function followPointers(element: HTMLElement, map: Movable) {
  const pointers = new Map<number, number[]>();
  let dragged = 0;
  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    if (event.button === 0) pointers.set(event.pointerId, pointIn(element, event));
    dragged = pointers.size > 1 ? Infinity : 0;
  });
  element.addEventListener("pointermove", (event) => {
    if (!event.buttons) pointers.delete(event.pointerId);
    if (!pointers.has(event.pointerId)) return;
    const before = gripOf(pointers);
    const after = gripOf(pointers.set(event.pointerId, pointIn(element, event)));
    const by = after.middle.map((value, axis) => value - before.middle[axis]);
    dragged += Math.hypot(...by);
    if (dragged < LEAST_DRAG) return;
    element.setPointerCapture(event.pointerId);
    map.move(before.spread ? after.spread / before.spread : 1, before.middle, by);
  });
  for (const ending of ["pointerup", "pointercancel"] as const)
    element.addEventListener(ending, ({ pointerId }) => pointers.delete(pointerId));
  const swallowAfterDrag = (event: MouseEvent) => {
    if (dragged < LEAST_DRAG || !event.detail) return;
    event.stopPropagation();
    event.preventDefault();
  };
  element.addEventListener("click", swallowAfterDrag, true);
  element.addEventListener("dragstart", (event) => event.preventDefault());
}

export function followGestures(element: HTMLElement, map: Movable) {
  followPointers(element, map);
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_A_LINE : 1);
    const growth = -pixels * (event.ctrlKey ? PINCH_A_PIXEL : ZOOM_A_PIXEL);
    map.move(Math.exp(clamp(growth, -0.3, 0.3)), pointIn(element, event));
  });
  element.addEventListener("keydown", (event) => {
    const move = KEY_MOVES[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(move || event.key === "0")) return;
    event.preventDefault();
    if (move) map.move(move[0], [element.clientWidth / 2, element.clientHeight / 2], move.slice(1));
    else map.reset();
  });
}
