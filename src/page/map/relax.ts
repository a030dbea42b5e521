// Moves points on a plane so that near means similar, after McInnes, Healy and Melville's UMAP:
// each is drawn towards its nearest neighbours and pushed away from others picked at random.
// `xy` holds each point's x and then its y.
import { NEIGHBOURS } from "./neighbours";
import type { Random } from "./random";

const ROUNDS = 80;
const PUSHES = 5; // for each pull
const REPULSION = 12;
const TETHER = 0.15; // to where a point started, which keeps related topics together

function relaxOnce(xy: Float32Array, neighbours: Uint32Array, rate: number, random: Random) {
  // Going round one run of random points is much quicker than a draw for each push.
  const others = Uint32Array.from(
    { length: 4093 },
    () => 2 * Math.floor((random() * xy.length) / 2),
  );
  let next = 0;
  for (let edge = 0; edge < neighbours.length; edge++) {
    const a = 2 * Math.floor(edge / NEIGHBOURS);
    const b = 2 * neighbours[edge];
    let dx = xy[a] - xy[b];
    let dy = xy[a + 1] - xy[b + 1];
    const pull = rate * (0.02 + 1 / (1 + dx * dx + dy * dy));
    xy[b] += pull * dx;
    xy[b + 1] += pull * dy;
    let x = xy[a] - pull * dx;
    let y = xy[a + 1] - pull * dy;
    for (let pushes = 0; pushes < PUSHES; pushes++) {
      const other = others[next];
      next = next + 1 < others.length ? next + 1 : 0;
      dx = x - xy[other];
      dy = y - xy[other + 1];
      const square = dx * dx + dy * dy;
      const push = other === a ? 0 : (REPULSION * rate) / ((0.3 + square) * (1 + square));
      x += push * dx;
      y += push * dy;
    }
    xy[a] = x;
    xy[a + 1] = y;
  }
}

/** Turns the points so that they spread most from side to side, and fits them between 0 and 1. */
function straighten(xy: Float32Array) {
  const [xs, ys] = [0, 1].map((axis) => xy.filter((_, i) => i % 2 === axis));
  const mean = (numbers: Float32Array) => numbers.reduce((a, b) => a + b, 0) / numbers.length;
  const covariance = (a: Float32Array, b: Float32Array) =>
    mean(a.map((value, i) => value * b[i])) - mean(a) * mean(b);
  const angle = Math.atan2(2 * covariance(xs, ys), covariance(xs, xs) - covariance(ys, ys)) / 2;
  [angle, angle + Math.PI / 2].forEach((direction, axis) => {
    const turned = xs.map((x, i) => x * Math.cos(direction) + ys[i] * Math.sin(direction));
    const [low, high] = [Math.min(...turned) - 0.1, Math.max(...turned) + 0.1];
    turned.forEach((value, i) => (xy[2 * i + axis] = (value - low) / (high - low)));
  });
}

/** Yields after each round. */
export function* relax(xy: Float32Array, neighbours: Uint32Array, random: Random) {
  const start = xy.slice();
  for (let round = 0; round < ROUNDS; round++) {
    const rate = 0.6 * (1 - round / ROUNDS);
    relaxOnce(xy, neighbours, rate, random);
    for (let i = 0; i < xy.length; i++) xy[i] += TETHER * rate * (start[i] - xy[i]);
    yield;
  }
  straighten(xy);
}
