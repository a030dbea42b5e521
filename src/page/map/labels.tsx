// The names on a map. Topics get their numbers, then as many as fit get words, and as the reader
// zooms in, subtopics are named too.
import { badgeWidth, Box, DrawnBadge, INK, MUTED } from "../figures/drawing";
import { fitted, Lines, widthOf } from "../figures/text";
import { largest, last, sortedBy, sum } from "../model/helpers";
import { model, Subtopic, Topic } from "../model/model";
import { h } from "../ui/dom";
import { numberedName, shorterNames, subtopicTip, topicTip } from "../ui/format";
import { subtopicAddress, topicAddress } from "../ui/links";
import type { Dot } from "./layout";
import { locate, Scene } from "./scene";

const HEIGHT = 18;
const SIZE = 11;
const SUBTOPIC_ZOOM = 1.8;
const PIXELS_A_LABEL = 7500;
const ROOMY = 20000; // pixels for each topic, from which names are given whole
const LONGEST = 220; // pixels
const LONGEST_WHOLE = 150;
const FEW_DOTS = 40;

interface Label extends Box {
  topic: Topic;
  subtopic?: Subtopic;
  words: string;
  /** The point that it names. */
  at: { x: number; y: number };
}

/** The member around which the others crowd most. */
function densest(members: Dot[]) {
  const some = members.filter((_, i) => i % Math.ceil(members.length / 100) === 0);
  const crowds = some.map((a) =>
    sum(some.map((b) => 1 / (0.01 + (a.x - b.x) ** 2 + (a.y - b.y) ** 2))),
  );
  return some[crowds.indexOf(largest(crowds))];
}

type Spots = Map<Topic | Subtopic, Dot>;
const spotsByDots = new WeakMap<Dot[], Spots>();

function findSpots(dots: Dot[]): Spots {
  const members = new Map<Topic | Subtopic, Dot[]>();
  for (const dot of dots) {
    for (const group of [dot.passage.topic, dot.passage.subtopic]) {
      if (group && !members.get(group)?.push(dot)) members.set(group, [dot]);
    }
  }
  return new Map([...members].map(([group, own]) => [group, densest(own)]));
}

/** A name's first part, or the abbreviation of a long one. */
function shortName({ name }: { name: string }, topic: Topic) {
  const first = last(shorterNames(name));
  const keyword = topic.keywords.find(({ term }) => term === first && term.length > 24);
  return fitted(keyword?.abbreviation ?? first, LONGEST, SIZE, true);
}

const overlap = (a: Box, b: Box) =>
  Math.abs(a.y - b.y) < HEIGHT && a.x < b.x + b.width && b.x < a.x + a.width;

function placeLabels(scene: Scene): Label[] {
  const spots = spotsByDots.get(scene.dots) ?? findSpots(scene.dots);
  spotsByDots.set(scene.dots, spots);
  const topics = scene.theme?.topics ?? model.topics;
  const placed: Label[] = [];
  const fits = (box: Box, self?: Label) =>
    box.x >= 0 &&
    box.x + box.width <= scene.width &&
    box.y >= 0 &&
    box.y + HEIGHT <= scene.height &&
    placed.every((other) => other === self || !overlap(box, other));
  const freeNear = (x: number, y: number, width: number, self?: Label) =>
    [0, -12, 12, -22, 22]
      .flatMap((down) =>
        (self ? [0.15, 0.05, 0.85, 0.95] : [0.5, 0, 1]).map((left) => ({
          x: x - left * width,
          y: y + down - HEIGHT / 2,
          width,
          height: HEIGHT,
        })),
      )
      .find((box) => fits(box, self));
  const add = (topic: Topic, subtopic: Subtopic | undefined, words: string, width: number) => {
    const spot = spots.get(subtopic ?? topic);
    const at = spot && locate(scene, spot);
    const hidesItsDots =
      (subtopic ?? topic).size * scene.dots.length < FEW_DOTS * model.summary.counts.passages;
    if (!at || placed.length * PIXELS_A_LABEL >= scene.width * scene.height) return;
    at.y -= hidesItsDots ? HEIGHT : 0;
    const box = freeNear(at.x, at.y, width);
    if (box) placed.push({ ...box, topic, subtopic, words, at });
  };

  const reword = (label: Label, words: string) => {
    const width = badgeWidth(label.topic) + widthOf(words, SIZE, true) + 9;
    const box = freeNear(label.at.x, label.at.y, width, label);
    Object.assign(label, box, box && { words });
  };

  for (const topic of sortedBy(topics, ({ size }) => -size))
    add(topic, undefined, "", badgeWidth(topic) + 4);
  for (const label of placed) {
    reword(label, shortName(label.topic, label.topic));
  }
  const isRoomy = (scene.camera.zoom * scene.width * scene.height) / model.topics.length > ROOMY;
  for (const label of isRoomy ? placed : []) {
    if (widthOf(label.topic.name, SIZE, true) <= LONGEST_WHOLE * Math.sqrt(scene.camera.zoom))
      reword(label, label.topic.name);
  }
  const subtopics = scene.camera.zoom < SUBTOPIC_ZOOM ? [] : topics.flatMap((own) => own.subtopics);
  for (const subtopic of sortedBy(subtopics, ({ size }) => -size)) {
    const words = shortName(subtopic, subtopic.topic);
    add(subtopic.topic, subtopic, words, widthOf(words, SIZE) + 8);
  }
  return placed;
}

/** A topic's number goes at the end of its label that is nearer to its dots. */
function drawLabel({ topic, subtopic, words, at, ...box }: Label) {
  const isReversed = at.x > box.x + 0.75 * box.width;
  const [badgeX, wordsX] = isReversed
    ? [box.x + box.width - badgeWidth(topic) - 2, box.x + 3]
    : [box.x + 2, box.x + badgeWidth(topic) + 6];
  const backing = <rect {...box} rx={4} class="backing" fill="#fff" fill-opacity={0.82} />;
  const y = box.y + 13;
  return subtopic ? (
    <svg-a href={subtopicAddress(subtopic)} data-tip={subtopicTip(subtopic)}>
      {backing}
      <Lines lines={[words]} x={box.x + 4} y={y} size={SIZE} {...MUTED} />
    </svg-a>
  ) : (
    <svg-a
      href={topicAddress(topic)}
      data-tip={topicTip(topic)}
      data-topic={topic.topic}
      aria-label={numberedName(topic)}
    >
      {backing}
      <DrawnBadge topic={topic} x={badgeX} y={box.y + 2} />
      <Lines lines={[words]} x={wordsX} y={y} size={SIZE} font-weight="bold" {...INK} />
    </svg-a>
  );
}

export const drawLabels = (scene: Scene) => placeLabels(scene).map(drawLabel);
