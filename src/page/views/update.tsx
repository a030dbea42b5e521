// What the latest `topicle update` brought.
import { sortedBy } from "../model/helpers";
import { model } from "../model/model";
import { addressOf } from "../shell/address";
import { h } from "../ui/dom";
import { counted, grouped, percent } from "../ui/format";
import { tint, TopicLink, unitsPath } from "../ui/links";
import { Card, Ranking } from "../ui/parts";

const MOST_GROWN = 8;

export function updateCard() {
  const [update] = model.summary.updates?.slice(-1) ?? [];
  if (!update) return null;
  const changes = update.topics.flatMap((change) => {
    const topic = model.topic(change.topic);
    return topic && change.added ? [{ ...change, topic }] : [];
  });
  const list = (title: string, some: typeof changes) => (
    <div>
      <h3>{title}</h3>
      {!some.length && <p class="muted">None.</p>}
      <Ranking
        items={some.map(({ topic, before, added }) => ({
          label: <TopicLink topic={topic} />,
          style: tint(topic),
          size: added,
          words: (
            <a href={addressOf(unitsPath(), { topic: String(topic.topic), mark: "new" })}>
              +{grouped(added)}
              {before > 0 && ` (${percent(added / before)})`}
            </a>
          ),
        }))}
      />
    </div>
  );
  const grown = sortedBy(
    changes.filter((own) => !own.is_new),
    (own) => -own.added,
  );
  const others = (["known", "revised", "retracted", "deleted"] as const)
    .filter((kind) => update[kind])
    .map((kind) => `, ${grouped(update[kind])} ${kind === "known" ? "already here" : kind}`);
  const hint = [
    `${counted(update.read, "record")} read: `,
    <a href={addressOf("documents", { mark: "new" })}>{grouped(update.added)} added</a>,
    others,
    ".",
  ];
  return (
    <Card title="The latest update" id="update" hint={hint}>
      <div class="pair">
        {list(
          "New topics",
          changes.filter((own) => own.is_new),
        )}
        {list("Topics that grew most", grown.slice(0, MOST_GROWN))}
      </div>
    </Card>
  );
}
