// Themes, their topics and those topics' subtopics, as tiles whose areas are their sizes.
import { clamp } from "../model/helpers";
import { model, Subtopic, Theme, Topic } from "../model/model";
import { Child, h } from "../ui/dom";
import { numberedName, shorterNames, subtopicTip, themeTip, topicTip } from "../ui/format";
import { subtopicAddress, themeAddress, topicAddress } from "../ui/links";
import { Card } from "../ui/parts";
import { Box, caption, Fitted, INK, legend, PAGE_WIDTH, stacked } from "./drawing";
import { Printed, SaveButtons } from "./save";
import { squarify } from "./squarify";
import { fitted, LEADING, Lines, widthOf, wrapped } from "./text";

const THEME_HEAD = 19;
const LEAST_SIZE = 10; // of text
const SUBTOPIC_SIZE = 11;
const LEAST_SUBTOPIC_AREA = 800;

const inset = ({ x, y, width, height }: Box, gap: number, head = 0): Box => ({
  x: x + gap,
  y: y + gap + head,
  width: Math.max(0, width - 2 * gap),
  height: Math.max(0, height - 2 * gap - head),
});

const linesIn = (box: Box, size: number) =>
  Math.max(0, Math.floor((box.height + 2) / (LEADING * size)));

const fitsIn = (box: Box, lines: string[], size: number) =>
  lines.length <= linesIn(box, size) && lines.every((line) => widthOf(line, size) <= box.width);

/** The largest lettering up to `size` in which the text fits the box; failing that, it is cut. */
function lettering(text: string, box: Box, size: number): { lines: string[]; size: number } {
  const lines = wrapped(text, box.width, size);
  const room = linesIn(box, size);
  if (fitsIn(box, lines, size)) return { lines, size };
  if (size > LEAST_SIZE) return lettering(text, box, size - 1);
  const kept = lines
    .slice(0, room)
    .map((line, i) => (i + 1 < room ? line : lines.slice(i).join(" ")));
  return { lines: kept.map((line) => fitted(line, box.width, size)), size };
}

function label(text: string, box: Box, most: number, fill: string) {
  const { lines, size } = lettering(text, box, most);
  const content = <Lines lines={lines} x={box.x} y={box.y + 0.9 * size} size={size} fill={fill} />;
  return { content, height: lines.length * LEADING * size };
}

function subtopicTile(subtopic: Subtopic, box: Box) {
  const { ink } = subtopic.topic.colour;
  const room = inset(box, 3.5);
  const wordings = [...shorterNames(subtopic.name), subtopic.subtopic];
  const words = wordings.find((text) =>
    fitsIn(room, wrapped(text, room.width, LEAST_SIZE), LEAST_SIZE),
  );

  return (
    <svg-a
      href={subtopicAddress(subtopic)}
      data-tip={subtopicTip(subtopic)}
      aria-label={subtopic.name}
    >
      <rect {...inset(box, 1)} rx={2} fill={ink === "#000" ? "#fff" : "#000"} fill-opacity={0.22} />
      {words && label(words, room, SUBTOPIC_SIZE, ink).content}
    </svg-a>
  );
}

function topicTile(topic: Topic, box: Box): Child {
  const { fill, ink } = topic.colour;
  const isRoomy = box.width > 50 && box.height > 22;
  const number =
    widthOf(String(topic.topic), LEAST_SIZE) <= box.width - 5 ? String(topic.topic) : "";
  const words = isRoomy ? numberedName(topic) : number;
  const most = Math.round(clamp(Math.sqrt(box.width * box.height) / 9, LEAST_SIZE, 14));
  const name = label(words, inset(box, isRoomy ? 5 : 2.5), most, ink);
  const rest = inset(box, 3, name.height + 5);
  const showsParts =
    rest.height > 26 && rest.width * rest.height > LEAST_SUBTOPIC_AREA * topic.subtopics.length;
  return [
    <svg-a
      class="tile"
      href={topicAddress(topic)}
      data-tip={topicTip(topic)}
      aria-label={numberedName(topic)}
    >
      <rect {...inset(box, 0.75)} rx={2.5} fill={fill} />
      {name.content}
    </svg-a>,
    showsParts && squarify(topic.subtopics, rest).map((tile) => subtopicTile(...tile)),
  ];
}

function themeTile(theme: Theme, box: Box): Child {
  const head = box.height > 2.5 * THEME_HEAD && box.width > 45 ? THEME_HEAD : 0;
  const isShort = (text: string) => widthOf(text, 11.5, true) <= box.width - 8;
  const [, ...starts] = shorterNames(theme.name);
  const whole = [theme.name, ...starts.map((start) => `${start}…`)].find(isShort);
  const name = whole ?? fitted(theme.name, box.width - 8, 11.5, true);
  return [
    head > 0 && (
      <svg-a href={themeAddress(theme)} data-tip={themeTip(theme)}>
        <Lines
          lines={[name]}
          x={box.x + 4}
          y={box.y + 16}
          size={11.5}
          font-weight="bold"
          {...INK}
        />
      </svg-a>
    ),
    squarify(theme.topics, inset(box, 2.5, head)).map((tile) => topicTile(...tile)),
  ];
}

/** Of one theme, or else of all. */
export function TreemapCard({ theme }: { theme?: Theme }) {
  const topics = theme?.topics ?? model.relatedTogether;
  const showsThemes = !theme && model.hasThemes;
  const draw = (width: number, height: number) => {
    const box = { x: 0, y: 0, width, height };
    return showsThemes
      ? squarify(model.themes, box).map((tile) => themeTile(...tile))
      : squarify(topics, box).map((tile) => topicTile(...tile));
  };
  const key =
    `Area shows the number of ${model.unit}s.` +
    (topics.some((topic) => topic.subtopics.length) ? " Inner tiles are subtopics." : "");
  const tiles = () => ({ width: PAGE_WIDTH, height: 460, content: draw(PAGE_WIDTH, 460) });
  const title = showsThemes ? "Themes and topics" : "Topics by size";
  const whole = () => stacked(tiles(), legend(theme ? [theme] : model.themes, true), caption(key));
  return (
    <Card
      title={title}
      hint={key}
      tools={<SaveButtons name="treemap" title={title} draw={whole} />}
    >
      <Fitted kind="treemap unprinted" label={title} draw={draw} />
      <Printed title={title} draw={() => [tiles()]} />
    </Card>
  );
}
