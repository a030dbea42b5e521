// A heat map of the topics by a field: its scale, and its drawing for paper.
import type { Slice } from "../model/facts";
import { largest, roundUp } from "../model/helpers";
import { model, shareIn, Topic } from "../model/model";
import { h } from "../ui/dom";
import { fieldName, grouped } from "../ui/format";
import { badgeWidth, caption, Drawing, DrawnBadge, INK, MUTED, shifted, stacked } from "./drawing";
import { LEADING, Lines, widthOf, wrapped } from "./text";

const HEAT = "#084a8c";
const CELL = { width: 23, height: 17 };
const SLANT = 55; // degrees

export class HeatScale {
  /** A row with fewer documents is not shaded, since its shares are mostly chance. */
  readonly least: number;
  /** The share that gets the darkest shade. */
  readonly darkest: number;

  constructor(private readonly slices: Slice[]) {
    const enough = model.facts.split ? 2 : 5;
    this.least = slices.filter((slice) => slice.documents >= enough).length > 1 ? enough : 0;
    const shares = slices
      .filter((slice) => !this.isThin(slice))
      .flatMap((slice) => model.topics.map((topic) => shareIn(slice, topic)))
      .sort((a, b) => a - b);
    this.darkest = Math.min(1, roundUp(Math.max(0.05, shares[Math.floor(0.985 * shares.length)])));
  }

  isThin(slice: Slice) {
    return slice.documents < this.least;
  }

  /** From 0 to 1. */
  heat(slice: Slice, topic: Topic) {
    return this.isThin(slice) ? 0 : Math.min(1, shareIn(slice, topic) / this.darkest);
  }

  get top() {
    return `${Math.round(100 * this.darkest)}%${this.darkest < 1 ? " or more" : ""}`;
  }

  get key() {
    const hasThin = this.slices.some((slice) => this.isThin(slice));
    return (
      "Each cell is the topic's share of the row's documents, in per cent." +
      (hasThin ? ` Rows of fewer than ${this.least} documents are not shaded.` : "")
    );
  }
}

export const cellText = (share: number) => (share >= 0.005 ? String(Math.round(100 * share)) : "");

function scaleBar(scale: HeatScale, x: number): Drawing {
  const steps = Array.from({ length: 10 }, (_, i) => (
    <rect x={18 + 12 * i} width={12} height={9} fill={HEAT} fill-opacity={(i + 0.5) / 10} />
  ));
  const content = (
    <g transform={shifted(x, 10)} font-size={10} {...MUTED}>
      <text y={8}>0%</text>
      {steps}
      <text x={143} y={8}>
        {scale.top}
      </text>
    </g>
  );
  return { width: x + 210, height: 20, content };
}

function heads(field: string, topics: Topic[], left: number): Drawing {
  const angle = (SLANT * Math.PI) / 180;
  const lengths = topics.map((topic) => widthOf(topic.name, 10));
  const height = largest(lengths) * Math.sin(angle) + 28;
  const middle = (i: number) => left + (i + 0.5) * CELL.width;
  const content = [
    topics.map((topic, i) => [
      <g transform={`${shifted(middle(i) + 2, height - 20)} rotate(-${SLANT})`}>
        <Lines lines={[topic.name]} x={0} y={0} size={10} {...INK} />
      </g>,
      <DrawnBadge topic={topic} x={middle(i) - badgeWidth(topic) / 2} y={height - 17} />,
    ]),
    <g transform={shifted(0, height - 6)} font-size={10} font-weight="bold" {...INK}>
      <text>{fieldName(field)}</text>
      <text x={left - 6} text-anchor="end" font-style="italic">
        n
      </text>
    </g>,
  ];
  const reaches = lengths.map((length, i) => middle(i) + 12 + length * Math.cos(angle));
  return { width: largest(reaches), height, content };
}

function row(slice: Slice, topics: Topic[], scale: HeatScale, left: number): Drawing {
  const lines = wrapped(slice.label, left - 40, 10);
  const height = Math.max(CELL.height, 4 + 10 * LEADING * lines.length);
  const cells = topics.map((topic, i) => {
    const [heat, x] = [scale.heat(slice, topic), left + i * CELL.width];
    const ink = heat > 0.6 ? "#fff" : scale.isThin(slice) ? "#777" : "#111";
    return [
      <rect
        x={x}
        width={CELL.width - 1}
        height={height - 1}
        fill={HEAT}
        fill-opacity={0.03 + 0.97 * heat}
      />,
      <text x={x + CELL.width / 2 - 0.5} y={height / 2 + 3} fill={ink}>
        {cellText(shareIn(slice, topic))}
      </text>,
    ];
  });
  const content = [
    <Lines lines={lines} x={0} y={12} size={10} {...INK} />,
    <text x={left - 6} y={height / 2 + 3} font-size={10} text-anchor="end" {...MUTED}>
      {grouped(slice.documents)}
    </text>,
    <g font-size={9} text-anchor="middle">
      {cells}
    </g>,
  ];
  return { width: left + CELL.width * topics.length, height, content };
}

export function heatFigure(field: string, slices: Slice[], topics: Topic[], scale: HeatScale) {
  const labels = [fieldName(field), ...slices.map((slice) => slice.label)];
  const left = 44 + Math.min(190, largest(labels.map((label) => widthOf(label, 10, true))));
  const rows = slices.map((slice) => row(slice, topics, scale, left));
  const width = Math.max(300, left + CELL.width * topics.length);
  const key = caption(`${scale.key} n is its number of documents.`, width);
  return stacked(heads(field, topics, left), ...rows, scaleBar(scale, left), key);
}
