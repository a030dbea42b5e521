// One topic: its documents first, and beside them what is known of it.
import { listCard } from "../lists/list";
import { model, Topic } from "../model/model";
import { Query, select } from "../model/select";
import { hooks, View } from "../shell/hooks";
import { h } from "../ui/dom";
import { firstKeywords, numberedName, sizeOf, topicTip, twoPlaces } from "../ui/format";
import { Badge, ThemeLink, tint, topicAddress, trendMark } from "../ui/links";
import { Heading, Own } from "../ui/parts";
import { fieldCard, headingCard, keywordCard, relatedCard, trendCard } from "./topic-cards";
import { MEASURES, measures, subtopicChips } from "./topic-table";

function neighbours({ place }: Topic) {
  const { topics } = model;
  const link = (step: number, rel: string, words: string) => {
    const other = topics[(place + step + topics.length) % topics.length];
    return (
      <a class="button" href={topicAddress(other)} rel={rel} data-tip={topicTip(other)}>
        {words}
      </a>
    );
  };
  return (
    topics.length > 1 && (
      <span class="tools" data-roving>
        {link(-1, "prev", "← Previous")}
        {link(1, "next", "Next →")}
      </span>
    )
  );
}

/** On a narrow screen the keywords come after the list, so the first few are repeated before it. */
function keywordLine(topic: Topic) {
  const jump = () => document.getElementById("keywords")?.scrollIntoView();
  return (
    <p class="narrow-only muted">
      <Own text={firstKeywords(topic)} />{" "}
      <button class="plain" onclick={jump}>
        More about it ↓
      </button>
    </p>
  );
}

export async function topicView(query: Query, id: string): Promise<View | undefined> {
  const topic = model.topic(id);
  if (!topic) return undefined;
  const fixed = { topic: id };
  const list = await listCard({ selection: await select({ ...query, ...fixed }), query, fixed });
  const subtopic = model.subtopic(query.subtopic);
  const name = <Own text={topic.name} />;
  const title = [<Badge topic={topic} />, " ", name];
  const content = (
    <div style={tint(topic)}>
      <Heading
        above={model.hasThemes && <ThemeLink theme={topic.theme} />}
        title={title}
        tools={[hooks.topic?.(topic, name, subtopic), neighbours(topic)]}
      >
        {sizeOf(topic)} of all
        {measures().map((own) => [
          " · ",
          <span class="explained" data-tip={MEASURES[own]}>
            {own} {twoPlaces(topic[own])}
          </span>,
        ])}{" "}
        {trendMark(topic)}
      </Heading>
      {keywordLine(topic)}
      {subtopicChips(topic, query.subtopic)}
      {subtopic && (
        <p class="hint" id="subtopic-keywords">
          What sets this subtopic apart: <Own text={firstKeywords(subtopic)} />
        </p>
      )}
      <div class="pair reading">
        {list}
        <div>
          {keywordCard(topic)}
          {trendCard(topic)}
          {headingCard(topic) || fieldCard(topic)}
          {relatedCard(topic)}
        </div>
      </div>
    </div>
  );
  return { title: numberedName(topic), content };
}
