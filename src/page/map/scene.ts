// What a map shows, whether on the screen or on paper: which dots, where, and in what colours.
import { gradientAt } from "../model/colours";
import type { Passage } from "../model/entries";
import { clamp, last } from "../model/helpers";
import { model, Theme } from "../model/model";
import type { Camera } from "../shell/memory";
import { GREY } from "../figures/drawing";
import type { Dot } from "./layout";

const FILLED = 0.94; // of the frame, when all is in view
const YEAR_SHADES = Array.from({ length: 24 }, (_, i) => gradientAt(i / 23));

export const WHOLE_MAP: Camera = { zoom: 1, x: 0.5, y: 0.5 };

export interface Scene {
  dots: Dot[];
  /** If some stand out, the others are grey. */
  lit: Dot[] | undefined;
  /** "theme", "year", or "" for the topic. */
  colouring: string;
  /** If set, only its topics are named. */
  theme?: Theme;
  camera: Camera;
  width: number;
  height: number;
}

export function locate({ camera, width, height }: Scene, dot: { x: number; y: number }) {
  return {
    x: width * (0.5 + FILLED * camera.zoom * (dot.x - camera.x)),
    y: height * (0.5 + FILLED * camera.zoom * (dot.y - camera.y)),
  };
}

/** Zooms about a point of the frame, and then moves by so many pixels. */
export function moved(scene: Scene, factor: number, about: number[], by = [0, 0]): Camera {
  const { camera, width, height } = scene;
  const zoom = clamp(camera.zoom * factor, 1, 40);
  const [x, y] = [width, height].map((length, axis) => {
    const offset = about[axis] / length - 0.5;
    const held = (axis ? camera.y : camera.x) + offset / (FILLED * camera.zoom);
    const middle = held - (offset + by[axis] / length) / (FILLED * zoom);
    return clamp(middle, 0.5 / zoom, 1 - 0.5 / zoom);
  });
  return { zoom, x, y };
}

/** The years at the two ends of the scale of colours. */
export function yearRange() {
  const full = model.timeline?.full ?? [];
  return full.length ? [full[0].from, last(full).to] : [0, 1];
}

function colourer(colouring: string): (passage: Passage) => string {
  const [first, end] = yearRange();
  const shadeOf = (year: number) =>
    YEAR_SHADES[Math.round(clamp((year - first) / (end - first), 0, 1) * (YEAR_SHADES.length - 1))];
  if (colouring === "year") return ({ document: { year } }) => (year ? shadeOf(year) : GREY);
  return ({ topic }) => (colouring === "theme" ? topic.theme : topic).colour.fill;
}

export interface Layer {
  opacity: number;
  radius: number;
  dots: { x: number; y: number; fill: string }[];
}

/** The dots that are in the frame, from the back to the front. */
export function layersOf(scene: Scene): Layer[] {
  const { dots, lit, camera, width, height } = scene;
  const radius = Math.min(6, 0.8 + 0.13 * Math.sqrt((camera.zoom * width * height) / dots.length));
  const placed = (some: Dot[], colourOf: (passage: Passage) => string) =>
    some
      .map((dot) => ({ ...locate(scene, dot), fill: colourOf(dot.passage) }))
      .filter(({ x, y }) => x >= 0 && y >= 0 && x <= width && y <= height);
  const boost = lit ? (lit.length < 200 ? 2 : 0.5) : 0;
  return [
    { opacity: 0.22, radius, dots: placed(lit ? dots : [], () => GREY) },
    { opacity: 0.85, radius: radius + boost, dots: placed(lit ?? dots, colourer(scene.colouring)) },
  ];
}

/** The dot nearest to a point of the frame, if one is within reach. */
export function dotAt(scene: Scene, x: number, y: number, reach: number) {
  let nearest;
  for (const dot of scene.lit ?? scene.dots) {
    const own = locate(scene, dot);
    const distance = Math.hypot(own.x - x, own.y - y);
    if (distance < reach) [nearest, reach] = [dot, distance];
  }
  return nearest;
}
