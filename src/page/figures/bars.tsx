// Pairs of bars that compare two shares, for paper.
import { largest, roundUp } from "../model/helpers";
import { h } from "../ui/dom";
import { grouped, percent } from "../ui/format";
import { Drawing, INK, MUTED, PAGE_WIDTH, RULE, shifted } from "./drawing";
import { LEADING, Lines, widthOf, wrapped } from "./text";

export interface PairedBars {
  /** The two kinds of bar. */
  series: { name: string; fill: string }[];
  rows: { label: string; shares: number[] }[];
  /** The name of the axis. */
  measure: string;
}

const ROW = 24;

function key({ series }: PairedBars) {
  return series.map(({ name, fill }, i) => [
    <rect y={15 * i} width={10} height={10} fill={fill} />,
    <Lines lines={[name]} x={15} y={15 * i + 9} size={11} {...INK} />,
  ]);
}

export function pairedBars(bars: PairedBars): Drawing {
  const { series, rows, measure } = bars;
  const left = Math.min(260, largest(rows.map(({ label }) => widthOf(label, 11))) + 10);
  const [width, top] = [PAGE_WIDTH - left - 36, 38];
  const most = Math.min(
    1,
    roundUp(
      largest(
        rows.flatMap((row) => row.shares),
        0.01,
      ),
      [1, 2, 4, 6, 8],
    ),
  );
  let bottom = top;
  const drawn = rows.map(({ label, shares }) => {
    const lines = wrapped(label, left - 8, 11);
    const y = bottom;
    bottom += Math.max(ROW, 4 + 11 * LEADING * lines.length);
    return (
      <g transform={shifted(left, y)}>
        <Lines
          lines={lines}
          x={-6}
          y={lines.length > 1 ? 10 : 14}
          size={11}
          text-anchor="end"
          {...INK}
        />
        {shares.map((share, i) => [
          <rect y={1 + 10 * i} width={(width * share) / most} height={9} fill={series[i].fill} />,
          <text x={(width * share) / most + 3} y={9 + 10 * i} font-size={9} {...MUTED}>
            {percent(share)}
          </text>,
        ])}
      </g>
    );
  });
  const axis = [0, 0.25, 0.5, 0.75, 1].map((part) => (
    <g transform={shifted(left + width * part, 0)}>
      <line y1={top - 3} y2={bottom} {...RULE} />
      <text y={bottom + 12} font-size={10} text-anchor="middle" {...MUTED}>
        {grouped(100 * most * part)}%
      </text>
    </g>
  ));
  const content = [
    <g transform={shifted(left, 0)}>{key(bars)}</g>,
    axis,
    drawn,
    <text x={left + width / 2} y={bottom + 28} font-size={11} text-anchor="middle" {...INK}>
      {measure}
    </text>,
  ];
  return { width: PAGE_WIDTH, height: bottom + 32, content };
}
