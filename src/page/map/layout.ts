// Where the passages lie on the map.
import type { Entries, Passage } from "../model/entries";
import { sum } from "../model/helpers";
import { model } from "../model/model";
import { placeTopics } from "./anchors";
import { NeighbourFinder, NEIGHBOURS } from "./neighbours";
import { randomNumbers } from "./random";
import { relax } from "./relax";

export const MOST_DOTS = 10000;
const MOST_ADDED = 1500; // dots for a selection, beside those of the sample
const LEAST_OF_A_TOPIC = 20;

/** x and y are from 0 to 1. */
export interface Dot {
  passage: Passage;
  x: number;
  y: number;
}

/** Runs the steps in short spells, so that the page stays responsive meanwhile. */
function inSpells(steps: Iterator<unknown>) {
  return new Promise<void>((resolve) => {
    const { port1, port2 } = new MessageChannel(); // Timers crawl in a tab that is not in front.
    port1.onmessage = () => {
      for (const until = performance.now() + 20; performance.now() < until;)
        if (steps.next().done) return resolve();
      return port2.postMessage(null);
    };
    port2.postMessage(null);
  });
}

/** An even sample, in which a small topic still has some points. */
function samplePassages({ passages }: Entries) {
  const random = randomNumbers();
  const chance = MOST_DOTS / passages.length;
  const held = passages.length / model.summary.counts.passages;
  return passages.filter(
    ({ topic }) => random() < Math.max(chance, LEAST_OF_A_TOPIC / (held * topic.size)),
  );
}

function* arrange(entries: Entries, points: Passage[], xy: Float32Array) {
  const random = randomNumbers();
  const anchors = placeTopics(model.topics, random);
  const finder = new NeighbourFinder(entries, points, random);
  const neighbours = new Uint32Array(points.length * NEIGHBOURS);
  for (const [i, point] of points.entries()) {
    const shares = entries.sharesOf(point);
    const weights = shares.map(({ share }) => share ** 2 + 1e-6);
    for (const axis of [0, 1]) {
      const pulls = shares.map(({ topic }, rank) => weights[rank] * anchors[topic.place][axis]);
      xy[2 * i + axis] = (16 * sum(pulls)) / sum(weights) + random();
    }
    finder.find(point, neighbours.subarray(i * NEIGHBOURS, (i + 1) * NEIGHBOURS).fill(i));
    if (i % 100 === 0) yield;
  }
  yield* relax(xy, neighbours, random);
}

export class Layout {
  private readonly byPassage: Map<Passage, Dot>;
  private finder?: NeighbourFinder;

  constructor(
    private readonly entries: Entries,
    readonly dots: Dot[],
  ) {
    this.byPassage = new Map(dots.map((dot) => [dot.passage, dot]));
  }

  /** Puts a passage that is not in the sample beside the one that it is most like. */
  private add(passage: Passage) {
    const points = () => this.dots.map((dot) => dot.passage);
    this.finder ??= new NeighbourFinder(this.entries, points(), randomNumbers());
    const nearest = new Uint32Array(NEIGHBOURS);
    this.finder.find(passage, nearest, 0.4);
    const { x, y } = this.dots[nearest[0]];
    const angle = passage.index;
    const dot = { passage, x: x + 0.004 * Math.cos(angle), y: y + 0.004 * Math.sin(angle) };
    this.byPassage.set(passage, dot);
    return dot;
  }

  /** A dot for each of the passages; if they are very many, only for those in the sample. */
  dotsOf(passages: Passage[]) {
    const addsAll = passages.length <= MOST_ADDED;
    return passages.flatMap((own) => this.byPassage.get(own) ?? (addsAll ? this.add(own) : []));
  }
}

let latest: { signature: string; xy: Promise<Float32Array> } | undefined;
const layouts = new WeakMap<Entries, Layout>();

/** After an edit that moves no passage, such as a new name, the dots stay where they were. */
export async function layOut() {
  const entries = await model.entries();
  const known = layouts.get(entries);
  if (known) return known;
  const points = samplePassages(entries);
  const signature = points.map(({ document, topic }) => `${document.number}:${topic.place}`).join();
  if (latest?.signature !== signature) {
    const xy = new Float32Array(2 * points.length);
    latest = { signature, xy: inSpells(arrange(entries, points, xy)).then(() => xy) };
  }
  const xy = await latest.xy;
  const dots = points.map((passage, i) => ({ passage, x: xy[2 * i], y: xy[2 * i + 1] }));
  const layout = new Layout(entries, dots);
  layouts.set(entries, layout);
  return layout;
}
