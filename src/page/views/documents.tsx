// All the documents or passages, or those that a search or a filter selects.
import { filtersOf } from "../lists/filters";
import { listCard } from "../lists/list";
import { sortedBy } from "../model/helpers";
import { model } from "../model/model";
import { Query, select, Selection } from "../model/select";
import { amended } from "../shell/address";
import type { View } from "../shell/hooks";
import { h } from "../ui/dom";
import { grouped, percent } from "../ui/format";
import { Badge, tint } from "../ui/links";
import { Card, Heading, Own, Ranking } from "../ui/parts";

const MOST_TOPICS = 20;

/** The topics in which the selection lies. Each narrows the list. */
function topicsFound({ passages }: Selection) {
  const counts = model.topics.map(() => 0);
  for (const { topic } of passages) counts[topic.place]++;
  const found = sortedBy(model.topics, ({ place }) => -counts[place]).filter(
    ({ place }) => counts[place],
  );
  const items = found.slice(0, MOST_TOPICS).map((topic) => ({
    label: (
      <a
        class="topic-link"
        href={amended({ topic: String(topic.topic) })}
        data-tip={`${topic.name}\n${percent(counts[topic.place] / topic.size)} of this topic`}
      >
        <Badge topic={topic} /> <Own text={topic.name} />
      </a>
    ),
    style: tint(topic),
    size: counts[topic.place],
    words: grouped(counts[topic.place]),
  }));
  const rest = found.length > MOST_TOPICS ? ` The first ${MOST_TOPICS} of ${found.length}.` : "";
  return (
    items.length > 0 && (
      <Card
        title="By topic"
        id="by-topic"
        hint={`Click one to list only its ${model.unit}s.${rest}`}
      >
        <Ranking items={items} />
      </Card>
    )
  );
}

function titleOf(query: Query, ofDocuments: boolean) {
  const [filter, ...others] = filtersOf(query);
  if (query.q) return `Search for “${query.q}”`;
  if (filter && !others.length) return filter.words;
  return ofDocuments || !model.facts.split ? "Documents" : "Passages";
}

export async function documentsView(query: Query, ofDocuments: boolean): Promise<View> {
  const selection = await select(query);
  const title = titleOf(query, ofDocuments);
  const content = [
    <Heading title={<Own text={title} />} />,
    <div class="pair listing">
      {await listCard({ selection, query, ofDocuments })}
      <div>{topicsFound(selection)}</div>
    </div>,
  ];
  return { title, content };
}
