// What moved between two runs, as `topicle show --against` gives it.
import { model } from "../model/model";
import { addressOf } from "../shell/address";
import { Child, h } from "../ui/dom";
import { capitalised, grouped, percent } from "../ui/format";
import { TopicLink } from "../ui/links";
import { Card, Grid, numberCell, Own } from "../ui/parts";

const SHOWN_FLOWS = 2;

interface Side {
  topic: number;
  name: string;
  size: number;
}

type Flow = { topic: number } & Record<"documents" | "passages", number>;

interface Pairing {
  first: Side | null;
  second: Side | null;
  kept: number;
  lost_to: Flow[];
  gained_from: Flow[];
  keywords_in: string[];
  keywords_out: string[];
}

export interface Contrast {
  unit: "documents" | "passages";
  common: number;
  kept: number;
  topics: Pairing[];
  moved: { id: string; title: string; excerpt?: string; topic: number; to: number }[];
}

export const keptWords = ({ unit, common, kept }: Contrast) =>
  `Of ${grouped(common)} ${unit}, ${grouped(kept)} (${percent(kept / (common || 1))}) stayed with ` +
  `their topic and ${grouped(common - kept)} moved.`;

function linkTo(number: number | undefined) {
  const topic = model.topic(number);
  return topic && <TopicLink topic={topic} />;
}

const formerName = ({ topics }: Contrast, number: number) => (
  <Own text={topics.find(({ first }) => first?.topic === number)?.first?.name ?? ""} />
);

function pairingRow(own: Pairing, contrast: Contrast) {
  const { first, second } = own;
  const flows = (list: Flow[], words: string, name: (topic: number) => Child) =>
    list.slice(0, SHOWN_FLOWS).map((flow) => (
      <p>
        {grouped(flow[contrast.unit])} {words} {name(flow.topic)}
      </p>
    ));
  const keywords = (words: string, list: string[]) =>
    list.length > 0 && (
      <p>
        {words} <Own text={list.join(", ")} />
      </p>
    );
  return (
    <tr>
      <td>
        {second ? linkTo(second.topic) : <span class="flag">gone</span>}{" "}
        {!first && <span class="flag">new</span>}
        {first && first.name !== second?.name && (
          <p class="hint">
            Was: <Own text={first.name} />
          </p>
        )}
      </td>
      {numberCell(`${first ? grouped(first.size) : "–"} → ${second ? grouped(second.size) : "–"}`)}
      <td class="hint">
        {flows(own.gained_from, "came from", (topic) => formerName(contrast, topic))}
        {flows(own.lost_to, "went to", (topic) => (
          <Own text={model.topic(topic)?.name ?? ""} />
        ))}
      </td>
      <td class="hint">
        {keywords("In:", own.keywords_in)}
        {keywords("Out:", own.keywords_out)}
      </td>
    </tr>
  );
}

/** The topics that changed most come first. */
export function pairingCard(contrast: Contrast) {
  const change = ({ first, second, kept }: Pairing) =>
    1 - (2 * kept) / ((first?.size ?? 0) + (second?.size ?? 0) || 1);
  const pairings = [...contrast.topics].sort((a, b) => change(b) - change(a));
  return (
    <Card title="Topic by topic" hint="Those that changed most come first." id="pairings">
      <Grid
        kind="pairings"
        heads={["Topic", `#${capitalised(contrast.unit)}`, "Largest moves", "Keywords"]}
      >
        {pairings.map((own) => pairingRow(own, contrast))}
      </Grid>
    </Card>
  );
}

export function movedCard(contrast: Contrast) {
  const rows = contrast.moved.map(({ id, title, excerpt, topic, to }) => (
    <tr>
      <td>
        <Own text={excerpt || title || id} />
      </td>
      <td class="muted">{formerName(contrast, topic)}</td>
      <td>{linkTo(to)}</td>
    </tr>
  ));
  return (
    rows.length > 0 && (
      <Card
        title={`Some ${contrast.unit} that moved`}
        hint="Those that had fitted their topic best."
        tools={<a href={addressOf("documents")}>All documents</a>}
      >
        <Grid kind="moved" heads={["", "From", "To"]}>
          {rows}
        </Grid>
      </Card>
    )
  );
}
