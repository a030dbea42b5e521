// One document, whole.
import { isTextless, missingText } from "../lists/gaps";
import { Strip } from "../lists/row";
import type { Entries, Entry, Passage } from "../model/entries";
import { model } from "../model/model";
import { bylineOf, DocumentRecord, titleOf } from "../model/records";
import { Query, select } from "../model/select";
import type { Marker } from "../model/source";
import { addressOf } from "../shell/address";
import { hooks, View } from "../shell/hooks";
import { Child, h } from "../ui/dom";
import { fieldName, percent } from "../ui/format";
import { highlighted, keywordMarker } from "../ui/highlight";
import { inOwnWords } from "../ui/language";
import { documentAddress, flags, outsideLinks, subtopicAddress, tint } from "../ui/links";
import { TopicLink, unitsPath } from "../ui/links";
import { Card, Heading, Own, Ranking } from "../ui/parts";

const paragraphs = (text: string, marker: Marker) =>
  text
    .split(/\n\s*\n/)
    .filter((own) => own.trim())
    .map((own) => <p {...inOwnWords(own)}>{highlighted(own, marker)}</p>);

const passageHead = (place: number, passage: Passage | undefined) => (
  <p class="byline">
    <span>Passage {place + 1}</span>
    {passage && [
      <TopicLink topic={passage.topic} />,
      flags("", passage.marks & ~passage.document.marks),
    ]}
  </p>
);

function textCard(entry: Entry, { texts }: DocumentRecord, chosen: number, found?: Marker) {
  const byPlace = new Map(entry.passages.map((passage) => [passage.place, passage]));
  const sections = texts.map((text, place) => {
    const [passage, isChosen] = [byPlace.get(place), place === chosen];
    return (
      <section
        class="passage"
        style={passage && tint(passage.topic)}
        aria-current={isChosen}
        data-target={isChosen}
      >
        {texts.length > 1 && passageHead(place, passage)}
        {paragraphs(text, found ?? keywordMarker(passage?.topic.keywords ?? []))}
      </section>
    );
  });
  const lacking =
    !entry.hasText || isTextless() ? missingText() : <p class="muted">It has no text.</p>;
  return (
    <section class="card prose" data-roving>
      {texts.some(Boolean) ? sections : lacking}
    </section>
  );
}

function topicCard(entry: Entry, entries: Entries) {
  const isSplit = entry.length > 1;
  const subtopic = isSplit ? undefined : entry.passages[0]?.subtopic;
  const items = entries.sharesOf(entry).map(({ topic, share }) => ({
    label: <TopicLink topic={topic} />,
    style: tint(topic),
    size: share,
    words: percent(share),
  }));
  return (
    items.length > 0 && (
      <Card
        title="Topics"
        id="shares"
        hint={isSplit ? "The part of its text in each." : "The share of it that each explains."}
      >
        {isSplit && <Strip document={entry} />}
        <Ranking items={items} />
        {subtopic && (
          <p class="hint">
            Subtopic:{" "}
            <a href={subtopicAddress(subtopic)}>
              <Own text={subtopic.name} />
            </a>
          </p>
        )}
      </Card>
    )
  );
}

function keywordCard({ length, passages: [passage] }: Entry, entries: Entries) {
  const terms = length === 1 && passage ? entries.termsOf(passage) : [];
  return (
    terms.length > 0 && (
      <Card title="Keywords that it holds">
        <div class="chips" data-roving>
          {terms
            .map((term) => model.vocabulary[term].term)
            .map((keyword) => (
              <a class="chip" href={addressOf(unitsPath(), { keyword })}>
                <Own text={keyword} />
              </a>
            ))}
        </div>
      </Card>
    )
  );
}

/** A value that the heat map knows opens the list of all that have it. */
function fieldCard(entry: Entry, record: DocumentRecord, entries: Entries) {
  const valueOf = (field: string, text: string): Child => {
    const table = model.facts.tables.find((own) => own.field.toLowerCase() === field.toLowerCase());
    const [slice, ...others] = table ? entries.slicesOf(entry, table) : [];
    const href = slice && addressOf("documents", { field: table?.field, value: slice.label });
    return href && !others.length ? (
      <a href={href}>
        <Own text={text} />
      </a>
    ) : (
      <Own text={text} />
    );
  };
  return (
    <Card title="Fields">
      <dl class="fields" data-roving>
        {[["id", record.id], ...record.fields].map(([field, text]) => [
          <dt>{fieldName(field)}</dt>,
          <dd>{valueOf(field, text)}</dd>,
        ])}
      </dl>
    </Card>
  );
}

async function originalNote({ original, reason }: Entry, entries: Entries) {
  const other = entries.byNumber.get(original);
  if (!other) return null;
  const [record] = await model.source.records([original]);
  return (
    <p class="notice">
      {reason ? "It was left out as a copy of" : "It may be a copy of"}{" "}
      <a href={documentAddress(other)}>{titleOf(record)}</a> ({record.id}).
    </p>
  );
}

/** The query's `passage` is scrolled to, and the words of the search in its `mark` are marked. */
export async function documentView(query: Query, id: string): Promise<View | undefined> {
  const entries = await model.entries();
  const entry = entries.byNumber.get(Number(id) - 1);
  if (!entry) return undefined;
  const [record] = await model.source.records([entry.number]);
  const found = query.mark ? (await select({ q: query.mark })).marker : undefined;
  const content = [
    <Heading title={<Own text={titleOf(record)} />} tools={hooks.document?.(entry, record)}>
      <span class="byline">
        {flags(entry.reason, entry.marks)}
        {bylineOf(record) && <Own text={bylineOf(record)} />}
        {outsideLinks(record)}
      </span>
    </Heading>,
    await originalNote(entry, entries),
    <div class="pair reading document">
      {textCard(entry, record, Number(query.passage) - 1, found)}
      <div>
        {topicCard(entry, entries)}
        {keywordCard(entry, entries)}
        {fieldCard(entry, record, entries)}
      </div>
    </div>,
  ];
  return { title: titleOf(record), content };
}
