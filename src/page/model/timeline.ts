// The periods that charts show. Thin periods at either end, and stray years, are pooled, so that
// they do not take the room of those that hold the documents.
import type { Slice, Table } from "./facts";
import { last, sum } from "./helpers";

export interface Period extends Slice {
  /** Its first and last year. */
  from: number;
  to: number;
  /** Where it is drawn, as a year. */
  year: number;
  /** A thin one does not set the scale. Thin and pooled ones are drawn off the line. */
  isThin: boolean;
  isPooled: boolean;
}

const documentsIn = (slices: Slice[]) => sum(slices.map((slice) => slice.documents));

/** The documents that a period needs in order not to be thin. */
function chooseFullSize({ slices, covered }: Table) {
  const usual = sum(slices.map(({ documents }) => documents ** 2)) / covered;
  const least = Math.min(50, Math.round(Math.max(usual / 6, Math.min(8, usual / 2))));
  return slices.filter(({ documents }) => documents >= least).length > 1 ? least : 0;
}

/** Drops a few documents at either end that lie further from the rest than the rest is long. */
function withoutStrays(periods: Period[]): Period[] {
  for (let cut = 1; cut < periods.length; cut++) {
    const gap = periods[cut].from - periods[cut - 1].to;
    for (const rest of [periods.slice(cut), periods.slice(0, cut)]) {
      const isMost = rest.length > 1 && documentsIn(rest) >= 0.75 * documentsIn(periods);
      if (isMost && gap > last(rest).to - rest[0].from + 1) return withoutStrays(rest);
    }
  }
  return periods;
}

function pool(periods: Period[], year: number, fullSize: number): Period {
  const [from, to] = [periods[0].from, last(periods).to];
  return {
    label: from < to ? `${from}–${to}` : String(from),
    documents: documentsIn(periods),
    amounts: periods[0].amounts.map((_, i) => sum(periods.map(({ amounts }) => amounts[i]))),
    from,
    to,
    year,
    isThin: documentsIn(periods) < fullSize,
    isPooled: true,
  };
}

export class Timeline {
  readonly all: Period[];
  /** Those that are drawn, of which `full` are on the line. */
  readonly shown: Period[];
  readonly full: Period[];
  readonly fullSize: number;

  constructor(
    table: Table,
    readonly span: number,
  ) {
    this.fullSize = chooseFullSize(table);
    this.all = table.slices.map((slice) => {
      const year = Number(slice.year);
      const [from, to] = [year - (span - 1) / 2, year + (span - 1) / 2];
      return { ...slice, year, from, to, isThin: slice.documents < this.fullSize, isPooled: false };
    });
    this.full = withoutStrays(this.all.filter((period) => !period.isThin));
    const [start, end] = [this.full[0].year, last(this.full).year];
    const margin = Math.max(span, 0.09 * (end - start));
    const outside = (periods: Period[], edge: number, year: number) =>
      periods.some((period) => Math.abs(period.year - edge) > margin)
        ? [pool(periods, year, this.fullSize)]
        : periods;
    const before = this.all.filter(({ year }) => year < start);
    const after = this.all.filter(({ year }) => year > end);
    this.shown = [
      ...outside(before, start, start - margin),
      ...this.all.filter(({ year }) => year >= start && year <= end),
      ...outside(after, end, end + margin),
    ];
  }

  get noun() {
    return this.span === 1 ? "year" : `${this.span}-year period`;
  }

  /** How far across a chart the year lies, from 0 to 1. */
  across(year: number) {
    const start = this.shown[0].year - this.span / 2;
    return (year - start) / (last(this.shown).year + this.span / 2 - start);
  }
}
