// What all drawings share. They are styled by attributes, for white paper, so that a saved one
// needs no style sheet; on the screen, the classes below change their colours to suit the page.
import { largest, sum } from "../model/helpers";
import { model, Subtopic, Theme, Topic } from "../model/model";
import { prepareRoving } from "../shell/keyboard";
import { Child, fill, h, onResize } from "../ui/dom";
import { grouped } from "../ui/format";
import { FONT, LEADING, Lines, widthOf, wrapped } from "./text";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Drawing {
  width: number;
  height: number;
  content: Child;
}

/** The width of a journal's page, 180 mm, in pixels. */
export const PAGE_WIDTH = 680;

export const INK = { class: "ink", fill: "#111" };
export const MUTED = { class: "muted-ink", fill: "#555" };
export const RULE = { class: "rule", stroke: "#ddd" };
export const GREY = "#9aa1a9";

export const shifted = (x: number, y: number) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

/** One under another. */
export function stacked(...parts: Drawing[]): Drawing {
  let height = 0;
  const content = parts.map((part) => {
    height += part.height;
    return <g transform={shifted(0, height - part.height)}>{part.content}</g>;
  });
  return { width: largest(parts.map((part) => part.width)), height, content };
}

export function caption(text: string, width = PAGE_WIDTH): Drawing {
  const lines = wrapped(text, width, 10);
  const content = <Lines lines={lines} x={0} y={16} size={10} {...MUTED} />;
  return { width, height: 10 + 10 * LEADING * lines.length, content };
}

export const badgeWidth = ({ topic }: Topic) => Math.max(18, widthOf(String(topic), 10, true) + 6);

/** A topic's number on its colour, 14 high. */
export function DrawnBadge({ topic, x, y }: { topic: Topic; x: number; y: number }) {
  const [width, { fill, ink }] = [badgeWidth(topic), topic.colour];
  return (
    <g transform={shifted(x, y)}>
      <rect width={width} height={14} rx={3} fill={fill} />
      <text
        x={width / 2}
        y={10.7}
        font-size={10}
        font-weight="bold"
        text-anchor="middle"
        fill={ink}
      >
        {topic.topic}
      </text>
    </g>
  );
}

const LEGEND_COLUMNS = 3;

function legendLine(text: string, indent: number, mark: Child, isBold = false): Drawing {
  const width = PAGE_WIDTH / LEGEND_COLUMNS;
  const lines = wrapped(text, (width - indent - 8) * (isBold ? 0.9 : 1), 10);
  const words = (
    <Lines lines={lines} x={indent} y={10.7} size={10} font-weight={isBold && "bold"} {...INK} />
  );
  return { width, height: 5 + 10 * LEADING * lines.length, content: [mark, words] };
}

/** The themes' and their topics' whole names and sizes, in columns. */
export function legend(themes: Theme[], withSubtopics = false): Drawing {
  const indent = largest(model.topics.map(badgeWidth)) + 5;
  const sized = ({ name, size }: Theme | Topic | Subtopic) => `${name} (${grouped(size)})`;
  const items = themes.flatMap((theme) =>
    theme.topics.map((topic, i) => {
      const line = stacked(
        legendLine(sized(topic), indent, <DrawnBadge topic={topic} x={0} y={0} />),
        ...(withSubtopics ? topic.subtopics : []).map((own) =>
          legendLine(`${own.subtopic} ${sized(own)}`, indent + 6, null),
        ),
      );
      return i || !model.hasThemes ? line : stacked(legendLine(sized(theme), 0, null, true), line);
    }),
  );
  const share = sum(items.map((item) => item.height)) / LEGEND_COLUMNS;
  const columns: Drawing[][] = Array.from({ length: LEGEND_COLUMNS }, () => []);
  let done = 0;
  for (const item of items) {
    columns[Math.floor((done + item.height / 2) / share)].push(item);
    done += item.height;
  }
  const stacks = columns.map((column) => stacked(...column));
  const content = stacks.map((stack, i) => (
    <g transform={shifted(i * stack.width, 10)}>{stack.content}</g>
  ));
  return { width: PAGE_WIDTH, height: 10 + largest(stacks.map((stack) => stack.height)), content };
}

interface FittedProperties {
  kind: string;
  label: string;
  draw: (width: number, height: number) => Child;
}

/** A drawing on the screen, as large as the style sheet makes it. Its links are one stop for Tab. */
export function Fitted({ kind, label, draw }: FittedProperties) {
  const svg = <svg role="group" aria-label={label} font-family={FONT} data-roving />;
  const holder = <div class={`drawing ${kind}`}>{svg}</div>;
  onResize(holder, (width, height) => {
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(svg, draw(width, height));
    prepareRoving(holder);
  });
  return holder;
}
