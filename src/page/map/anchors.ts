// Where each topic starts on the map.
import { clamp, sum } from "../model/helpers";
import type { Topic } from "../model/model";
import type { Random } from "./random";

const SAME_THEME = 0.6; // of the distance that two topics would otherwise want

/** Each lies near those that it is more like than their usual likeness would suggest. The stress
 * is lowered a pair at a time, as in Zheng, Pawar and Goodman's drawing of graphs. */
export function placeTopics(topics: Topic[], random: Random) {
  const places = topics.map(() => [random(), random()]);
  const cosines = topics.map(
    (own) => new Map(own.nearest.map((other, i) => [other, own.cosines[i]])),
  );
  const usual = topics.map((topic) => sum(topic.cosines) / topics.length + 1e-3);
  const mean = sum(usual) / topics.length;
  const wantedBetween = (a: number, b: number) => {
    const cosine = cosines[a].get(b) ?? cosines[b].get(a) ?? 0;
    const ratio = clamp((usual[a] * usual[b]) / mean / (cosine + 1e-3), 0.2, 2);
    return 0.5 * ratio ** 2 * (topics[a].theme === topics[b].theme ? SAME_THEME : 1);
  };
  const rounds = Math.min(200, Math.ceil(3e6 / topics.length ** 2));
  for (let round = 0; round < rounds; round++) {
    for (let a = 0; a < topics.length; a++) {
      for (let b = 0; b < a; b++) {
        const [p, q, wanted] = [places[a], places[b], wantedBetween(a, b)];
        const distance = Math.hypot(p[0] - q[0], p[1] - q[1]) + 1e-9;
        const rate = Math.min(0.5, (1 - round / rounds) ** 2 / wanted ** 2);
        for (let axis = 0; axis < 2; axis++) {
          const move = (rate * (distance - wanted) * (p[axis] - q[axis])) / distance;
          p[axis] -= move;
          q[axis] += move;
        }
      }
    }
  }
  return places;
}
