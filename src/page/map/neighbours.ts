// Finds a passage's nearest neighbours among the map's points, by its mix of topics and its
// keywords, the rare ones counting most. It looks only at some points of the passage's own topics.
import type { Entries, Passage } from "../model/entries";
import { model } from "../model/model";
import type { Random } from "./random";

export const NEIGHBOURS = 10;
const CANDIDATES = [300, 90, 40, 20]; // in its first topic, its second, and so on
const MIX_WEIGHT = 0.6; // of the mix of topics, where the keywords weigh 1
const SUBTOPIC_BONUS = 0.15;

interface Vector {
  indexes: Uint32Array;
  values: Float32Array;
}

export class NeighbourFinder {
  private readonly rarities = model.vocabulary.map(({ overall }) =>
    Math.log(1 + 1 / (overall + 0.002)),
  );
  /** By topic: its points. */
  private readonly members: number[][] = model.topics.map(() => []);
  private readonly vectors: Vector[];
  /** The vector of the passage in hand, in full. */
  private readonly dense = new Float32Array(this.rarities.length + this.members.length);
  private readonly scores = new Float32Array(NEIGHBOURS);

  constructor(
    private readonly entries: Entries,
    private readonly points: Passage[],
    private readonly random: Random,
  ) {
    this.vectors = points.map((point) => this.vectorOf(point));
    points.forEach(({ topic }, i) => this.members[topic.place].push(i));
  }

  private vectorOf(passage: Passage): Vector {
    const [shares, terms] = [this.entries.sharesOf(passage), this.entries.termsOf(passage)];
    const length = Math.hypot(...terms.map((term) => this.rarities[term]));
    return {
      indexes: new Uint32Array([
        ...shares.map(({ topic }) => this.rarities.length + topic.place),
        ...terms,
      ]),
      values: new Float32Array([
        ...shares.map(({ share }) => Math.sqrt(MIX_WEIGHT * share)),
        ...terms.map((term) => this.rarities[term] / length),
      ]),
    };
  }

  private consider(passage: Passage, other: number, nearest: Uint32Array) {
    const { scores, dense } = this;
    const { indexes, values } = this.vectors[other];
    const point = this.points[other];
    let score = passage.subtopic && passage.subtopic === point.subtopic ? SUBTOPIC_BONUS : 0;
    for (let i = 0; i < indexes.length; i++) score += dense[indexes[i]] * values[i];
    if (point === passage || score <= scores[NEIGHBOURS - 1]) return;
    let rank = NEIGHBOURS - 1;
    for (; rank > 0 && scores[rank - 1] < score; rank--) {
      scores[rank] = scores[rank - 1];
      nearest[rank] = nearest[rank - 1];
    }
    scores[rank] = score;
    nearest[rank] = other;
  }

  /** Overwrites `nearest`, the nearest first, as far as it finds any. `effort` is from 0 to 1. */
  find(passage: Passage, nearest: Uint32Array, effort = 1) {
    const { indexes, values } = this.vectorOf(passage);
    indexes.forEach((index, i) => (this.dense[index] = values[i]));
    this.scores.fill(0);
    const shares = this.entries.sharesOf(passage).slice(0, CANDIDATES.length);
    for (const [rank, { topic }] of shares.entries()) {
      const group = this.members[topic.place];
      const stride = Math.max(1, group.length / (effort * CANDIDATES[rank]));
      for (let at = this.random() * stride; at < group.length; at += stride)
        this.consider(passage, group[Math.floor(at)], nearest);
    }
    for (const index of indexes) this.dense[index] = 0;
  }
}
