// A topic's share over the years.
import { largest, last, roundUp, sum } from "../model/helpers";
import { model, shareIn, Topic } from "../model/model";
import type { Query } from "../model/select";
import type { Period, Timeline } from "../model/timeline";
import { addressOf } from "../shell/address";
import { Child, h } from "../ui/dom";
import { counted, grouped, percent } from "../ui/format";
import { tint, unitsPath } from "../ui/links";
import { badgeWidth, Box, caption, Drawing, DrawnBadge, GREY, INK, MUTED } from "./drawing";
import { PAGE_WIDTH, RULE, shifted, stacked } from "./drawing";
import { LEADING, Lines, wrapped } from "./text";

export const yearsOf = ({ from, to }: Period): Query => ({ from: String(from), to: String(to) });

export const intervalText = ({ low, high }: Period, { place }: Topic) =>
  low && high ? `${percent(low[place])} to ${percent(high[place])}` : "";

/** The greatest share that the band reaches. */
export const peakShare = ({ shown }: Timeline, topic: Topic) =>
  largest(
    shown
      .filter((period) => !period.isThin)
      .map((period) => period.high?.[topic.place] ?? shareIn(period, topic)),
    0.005,
  );

export function chartKey({ noun, shown, fullSize }: Timeline) {
  const pools = shown.filter((period) => period.isPooled).map((period) => period.label);
  const hasThin = shown.some((period) => period.isThin);
  return (
    "The band is a 95% interval." +
    (hasThin
      ? ` A ${noun} with fewer than ${fullSize} documents is a grey dot, or an arrow if off the scale.`
      : "") +
    (pools.length ? ` A ring pools the outlying years: ${pools.join(" and ")}.` : "")
  );
}

const plotOf = (width: number, height: number): Box => ({
  x: 34,
  y: 7,
  width: width - 42,
  height: height - 25,
});

const xOf = (timeline: Timeline, plot: Box, year: number) =>
  plot.x + plot.width * timeline.across(year);

function yearTicks(timeline: Timeline, plot: Box) {
  const years = timeline.shown.filter((period) => !period.isPooled);
  const [first, end] = [years[0].from, last(years).to];
  const step = Math.max(1, roundUp((42 * (end - first + 1)) / plot.width, [1, 2, 5]));
  const pools = timeline.shown
    .filter((period) => period.isPooled)
    .map(({ year, from, to }) => ({ year, words: year < first ? `≤${to}` : `≥${from}` }));
  const isClear = (year: number) =>
    pools.every(
      (pool) => Math.abs(xOf(timeline, plot, pool.year) - xOf(timeline, plot, year)) > 30,
    );
  const ticks = [];
  for (let year = Math.ceil(first / step) * step; year <= end; year += step)
    if (isClear(year)) ticks.push({ year, words: String(year) });
  return [...ticks, ...pools];
}

/** `levels` are the labels of the lines across, from the top down. */
function axes(timeline: Timeline, plot: Box, levels: string[]) {
  const [right, bottom] = [plot.x + plot.width, plot.y + plot.height];
  return (
    <g font-size={10} aria-hidden="true">
      {levels.map((words, i) => {
        const y = plot.y + (plot.height * i) / (levels.length - 1);
        return [
          <line x1={plot.x} x2={right} y1={y} y2={y} {...RULE} />,
          <text x={plot.x - 4} y={y + 3.5} text-anchor="end" {...MUTED}>
            {words}
          </text>,
        ];
      })}
      {yearTicks(timeline, plot).map(({ year, words }) => {
        const x = xOf(timeline, plot, year);
        return [
          <line x1={x} x2={x} y1={bottom} y2={bottom + 3} stroke={GREY} />,
          <text x={x} y={bottom + 14} text-anchor="middle" {...MUTED}>
            {words}
          </text>,
        ];
      })}
    </g>
  );
}

function columnOf(timeline: Timeline, plot: Box, { year }: Period): Box {
  const [x, right] = [-1, 1].map((side) => xOf(timeline, plot, year + (side * timeline.span) / 2));
  return { ...plot, x, width: right - x };
}

/** A column over each period, to point at and to open. */
function periodLinks(timeline: Timeline, plot: Box, tell: (own: Period) => string, topic?: Topic) {
  const path = topic ? unitsPath() : "documents";
  return timeline.shown.map((period) => (
    <svg-a
      class="target"
      href={addressOf(path, { topic: topic && String(topic.topic), ...yearsOf(period) })}
      data-tip={`${period.label}\n${tell(period)}`}
      aria-label={`${period.label}: ${tell(period)}`}
    >
      <rect {...columnOf(timeline, plot, period)} />
    </svg-a>
  ));
}

export interface Chart {
  timeline: Timeline;
  topic: Topic;
  /** The share that the scale must reach, if not the topic's own greatest. */
  peak?: number;
}

export function trendChart({ timeline, topic, peak }: Chart, width: number, height: number): Child {
  const plot = plotOf(width, height);
  const top = Math.min(
    1,
    roundUp(peak ?? peakShare(timeline, topic), [1, 1.6, 2, 2.4, 3, 4, 5, 6, 8]),
  );
  const place = (period: Period, share: number) => ({
    cx: xOf(timeline, plot, period.year),
    cy: plot.y + plot.height * (1 - Math.min(1, share / top)),
  });
  const points = (share: (period: Period) => number | undefined) =>
    timeline.full
      .map((period) => place(period, share(period) ?? 0))
      .map(({ cx, cy }) => `${cx.toFixed(1)},${cy.toFixed(1)}`);
  const [low, high] = [
    points((own) => own.low?.[topic.place]),
    points((own) => own.high?.[topic.place]),
  ];
  const dot = (period: Period) => {
    const spot = place(period, shareIn(period, topic));
    if (shareIn(period, topic) > top)
      return <path d={`M${spot.cx.toFixed(1)},${plot.y - 5}l3,5h-6z`} fill={GREY} />;
    if (period.isPooled)
      return <circle {...spot} r={2.6} fill="none" stroke={GREY} stroke-width={1.3} />;
    return <circle {...spot} r={1.8} fill={period.isThin ? GREY : topic.colour.fill} />;
  };
  const tell = (period: Period) =>
    `${percent(shareIn(period, topic))}: ${grouped(period.amounts[topic.place])} of ` +
    counted(period.documents, "document") +
    (period.low ? `\n95% interval ${intervalText(period, topic)}` : "");
  return [
    axes(
      timeline,
      plot,
      [1, 0.5, 0].map((part) => `${grouped(100 * top * part)}%`),
    ),
    <polygon
      points={[...low, ...high.reverse()].join(" ")}
      fill={topic.colour.fill}
      fill-opacity={0.22}
    />,
    <polyline
      points={points((period) => shareIn(period, topic)).join(" ")}
      fill="none"
      stroke={topic.colour.fill}
      stroke-width={1.8}
      stroke-linejoin="round"
    />,
    timeline.shown.map(dot),
    periodLinks(timeline, plot, tell, topic),
  ];
}

export function countChart(timeline: Timeline, width: number, height: number): Child {
  const plot = plotOf(width, height);
  const top = roundUp(largest(timeline.shown.map((period) => period.documents)));
  const bars = timeline.shown.map((period) => {
    const column = columnOf(timeline, plot, period);
    const length = Math.max(1, (plot.height * period.documents) / top);
    return (
      <rect
        x={column.x + 0.08 * column.width}
        width={0.84 * column.width}
        y={plot.y + plot.height - length}
        height={length}
        fill={period.isPooled ? "none" : GREY}
        stroke={period.isPooled && GREY}
      />
    );
  });
  return [
    axes(timeline, plot, [top < 10000 ? grouped(top) : `${grouped(top / 1000)}k`, "0"]),
    bars,
    periodLinks(timeline, plot, (period) => counted(period.documents, "document")),
  ];
}

/** A row of charts for paper, each under its topic's whole name. */
function chartRow(charts: Chart[], columns: number, height: number): Drawing {
  const width = PAGE_WIDTH / columns;
  const names = charts.map(({ topic }) => wrapped(topic.name, width - badgeWidth(topic) - 12, 10));
  const head = 12 + 10 * LEADING * largest(names.map((lines) => lines.length));
  const content = charts.map((chart, i) => (
    <g transform={shifted(i * width, 0)}>
      <DrawnBadge topic={chart.topic} x={0} y={6} />
      <Lines lines={names[i]} x={badgeWidth(chart.topic) + 5} y={16.7} size={10} {...INK} />
      <g transform={shifted(0, head)}>{trendChart(chart, width - 6, height)}</g>
    </g>
  ));
  return { width: PAGE_WIDTH, height: head + height, content };
}

export const chartRows = (charts: Chart[]) => {
  const columns = Math.min(charts.length, charts.length > 12 ? 4 : 3);
  const rows = Array.from({ length: Math.ceil(charts.length / columns) }, (_, i) =>
    charts.slice(i * columns, (i + 1) * columns),
  );
  return rows.map((row) => chartRow(row, columns, columns > 1 ? 96 : 280));
};

/** Puts the axes' names and the key around charts. */
export function labelled(timeline: Timeline, charts: Drawing, measure: string, key: string) {
  const middle = charts.height / 2;
  const content = [
    <text
      transform={`${shifted(9, middle)} rotate(-90)`}
      text-anchor="middle"
      font-size={11}
      {...INK}
    >
      {measure}
    </text>,
    <g transform={shifted(18, 0)}>{charts.content}</g>,
    <text
      x={charts.width / 2 + 30}
      text-anchor="middle"
      y={charts.height + 13}
      font-size={11}
      {...INK}
    >
      Year
    </text>,
  ];
  const framed = { width: charts.width + 18, height: charts.height + 16, content };
  return stacked(framed, caption(`By ${timeline.noun}. ${key}`));
}

export const trendFigure = (timeline: Timeline, charts: Chart[]) =>
  labelled(timeline, stacked(...chartRows(charts)), "Share of documents", chartKey(timeline));

/** The course at a glance. Where there are many periods, each is pooled with those beside it. */
export function Sparkline({ topic }: { topic: Topic }) {
  const periods = model.timeline?.full ?? [];
  const reach = Math.floor(periods.length / 20);
  const shares = periods.map((_, i) => {
    const pool = periods.slice(Math.max(0, i - reach), i + reach + 1);
    return sum(pool.map((own) => own.amounts[topic.place])) / sum(pool.map((own) => own.documents));
  });
  const [top, first] = [largest(shares, 0.005), periods[0].year];
  const length = last(periods).year - first || 1;
  const line = periods
    .map(({ year }, i) => `${(100 * (year - first)) / length},${28 - (26 * shares[i]) / top}`)
    .join(" ");
  return (
    <svg class="spark" style={tint(topic)} viewBox="0 0 100 28" aria-hidden="true">
      <polygon points={`0,28 ${line} 100,28`} />
      <polyline points={line} />
    </svg>
  );
}
