// One row of a list of documents or passages.
import type { Entries, Entry, Passage } from "../model/entries";
import { model, Topic } from "../model/model";
import { bylineOf, DocumentRecord, titleOf } from "../model/records";
import type { Item } from "../model/select";
import type { Marker } from "../model/source";
import { hooks } from "../shell/hooks";
import { h } from "../ui/dom";
import { counted, numberedName, percent } from "../ui/format";
import { excerpt, highlighted, keywordMarker } from "../ui/highlight";
import { inOwnWords } from "../ui/language";
import { documentAddress, flags, outsideLinks, tint, TopicLink } from "../ui/links";
import { Bar, Own } from "../ui/parts";
import { isTextless } from "./gaps";

const EXCERPT = 300; // characters

export interface RowStyle {
  entries: Entries;
  /** Each row is a whole document that was split, and not one passage. */
  isWhole: boolean;
  /** The one that the list is about, which the rows need not name. */
  topic?: Topic;
  /** Marks what was asked for; without it, the topic's keywords are marked. */
  marker?: Marker;
  q?: string;
}

/** A document's passages from first to last, coloured by topic. */
export function Strip({ document }: { document: Entry }) {
  const stops = document.passages.map(({ topic, place }) => {
    const [from, to] = [place, place + 1].map((at) => ((100 * at) / document.length).toFixed(2));
    return `${topic.colour.fill} ${from}% ${to}%`;
  });
  return <div class="strip" style={`background:linear-gradient(90deg,${stops.join()})`} />;
}

function shareOf(own: Entry | Passage, { entries }: RowStyle) {
  const shares = entries.sharesOf(own);
  const tip = shares
    .slice(0, 6)
    .map(({ topic, share }) => `${percent(share)} ${numberedName(topic)}`);
  return (
    shares.length > 0 && (
      <div class="share" data-tip={["Its share in each topic", ...tip].join("\n")}>
        {percent(shares[0].share)}
        <Bar part={shares[0].share} />
      </div>
    )
  );
}

function textOf(
  { document, passage }: Item,
  record: DocumentRecord,
  marker: Marker,
  style: RowStyle,
) {
  const text = record.texts[passage?.place ?? 0];
  if (text) {
    const shown = excerpt(text, marker, EXCERPT);
    return (
      <p class="text" {...inOwnWords(shown)}>
        {highlighted(shown, marker)}
      </p>
    );
  }
  if (!passage || (document.hasText && !isTextless())) return null;
  const held = style.entries.termsOf(passage);
  const keywords = passage.topic.keywords.filter((_, i) => held.includes(passage.topic.terms[i]));
  return (
    <p class="hint">
      Its text is not in this report. {keywords.length > 0 && "Keywords: "}
      <Own text={keywords.map(({ term }) => term).join(", ")} />
    </p>
  );
}

function placeOf({ document: { length }, passage, matches }: Item, isWhole: boolean) {
  if (!passage || length === 1) return "";
  if (!isWhole) return `passage ${passage.place + 1} of ${length}`;
  const all = counted(length, "passage");
  return matches < passage.document.passages.length ? `${matches} of ${all}` : all;
}

/** A short text without a title, such as an answer to a survey, says more than its id. */
function shortAnswer(record: DocumentRecord) {
  const [text = "", ...more] = record.texts;
  return titleOf(record) === record.id && !more.length && text.length <= EXCERPT ? text : "";
}

export function listRow(item: Item, record: DocumentRecord, style: RowStyle) {
  const { document, passage } = item;
  const own = style.isWhole || !passage ? document : passage;
  const marker = style.marker ?? keywordMarker(passage?.topic.keywords ?? []);
  const isFiltered = item.matches < document.passages.length;
  const byline = bylineOf(record, own === passage ? model.speakerOf(passage) : undefined);
  const place = placeOf(item, style.isWhole);
  const answer = shortAnswer(record);
  const title = answer || titleOf(record);
  return (
    <li style={own.topic && tint(own.topic)}>
      {hooks.listRow?.(item, record)}
      {shareOf(own, style)}
      <div class="entry" data-roving>
        <a
          class={answer ? "title answer" : "title"}
          href={documentAddress(document, isFiltered ? passage : undefined, style.q)}
          {...inOwnWords(title)}
        >
          {style.marker || answer ? highlighted(title, marker) : title}
        </a>
        <p class="byline">
          {flags(document.reason, own.marks)}
          {own.topic && own.topic !== style.topic && <TopicLink topic={own.topic} />}
          {byline && <Own text={byline} />}
          {answer && <Own text={record.id} />}
          {place && <span>{place}</span>}
          {outsideLinks(record)}
        </p>
        {style.isWhole && passage && <Strip document={document} />}
        {!answer && textOf(item, record, marker, style)}
      </div>
    </li>
  );
}
