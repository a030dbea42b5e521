// One document.

/**
 * @param {Passage} passage
 * @param {boolean} isChosen
 */
function passageText(passage, isChosen) {
  const { doc, topic, text, place } = passage;
  return el(
    "section.passage",
    {
      style: tint(topic),
      id: isChosen && doc.length > 1 ? "list" : null,
      "aria-current": isChosen && doc.length > 1,
    },
    doc.length > 1 &&
      el(
        "p.byline",
        {},
        el("span", {}, `Passage ${place + 1}`),
        topicLink(topic),
        flags({ ...doc, retracted: false }, detailsOf(passage).marks),
      ),
    el("p", { dir: "auto" }, highlighted(text, patternOf(topic.keywords))),
  );
}

/**
 * A document's passages from first to last, coloured by topic.
 * @param {Doc} doc
 */
const passageStrip = (doc) =>
  el(
    "div.strip",
    {},
    doc.passages.map((passage) =>
      el("a", {
        href: passageAddress(passage),
        style: tint(passage.topic),
        tabindex: -1,
        "aria-hidden": "true",
        "data-tip": `Passage ${passage.place + 1}\n${passage.topic.topic}. ${passage.topic.name}`,
      }),
    ),
  );

/** @param {Doc} doc */
function documentTopics(doc) {
  const mix = facts.split ? textSharesOf(doc) : detailsOf(doc.passages[0]).mix;
  return card(
    "Topics",
    facts.split ? "The part of its text that is in each." : "The share of it that each explains.",
    doc.length > 1 && passageStrip(doc),
    ranking(
      mix
        .filter(({ share }) => share)
        .map(({ topic, share }) => ({
          topic,
          size: share,
          words: percent(share),
          label: topicLink(topic),
        })),
    ),
  );
}

/**
 * @param {Doc} doc
 * @param {Query} query
 * @returns {View}
 */
function documentView(doc, query) {
  const { marks, terms } = detailsOf(doc.passages[0]);
  const values = facts.tables.flatMap((table) =>
    slicesOf(doc, table).map(({ label }) =>
      el(
        "a.chip",
        { href: addressOf("documents", { field: table.field, value: label }) },
        `${fieldName(table.field)}: ${label}`,
      ),
    ),
  );
  const texts = doc.passages.filter((passage) => passage.text);
  const isShort =
    doc.passages.length < doc.length || doc.passages.some(({ text }) => text.endsWith("…"));
  return {
    title: titleOf(doc),
    content: [
      heading(
        titleOf(doc),
        el(
          "span.byline",
          {},
          flags(doc, doc.length > 1 ? [] : marks),
          [bylineOf(doc, doc.fields.speaker), `id ${doc.id}`].map(
            (words) => words && el("span", {}, words),
          ),
          outsideLinks(doc),
        ),
      ),
      el(
        "div.pair.reading",
        {},
        card(
          "Text",
          texts.length
            ? isShort && "To stay small, the report holds only part of this text."
            : "The report holds no text for this document; a large one does so only for each topic's most typical.",
          texts.map((passage) => passageText(passage, String(passage.place + 1) === query.passage)),
          doc.length === 1 &&
            terms.length > 0 && [
              el("h3", {}, "Keywords that it holds"),
              el(
                "div.chips",
                {},
                terms.map((term) =>
                  el(
                    "a.chip",
                    { href: addressOf("documents", { keyword: vocabulary[term].term }) },
                    vocabulary[term].term,
                  ),
                ),
              ),
            ],
        ),
        el(
          "div.column",
          {},
          documentTopics(doc),
          values.length > 0 && card("Fields", null, el("div.chips", {}, values)),
        ),
      ),
    ],
  };
}
