// Two rows of the heat map, compared topic by topic.
import { pairedBars } from "../figures/bars";
import { SaveButtons } from "../figures/save";
import type { Slice } from "../model/facts";
import { largest, sortedBy } from "../model/helpers";
import { model, shareIn, Topic } from "../model/model";
import { h } from "../ui/dom";
import { grouped, numberedName, percent } from "../ui/format";
import { TopicLink } from "../ui/links";
import { Bar, Card, Grid, numberCell, Own } from "../ui/parts";

/** Okabe and Ito's blue and orange, which every reader can tell apart. */
const FILLS = ["#0072b2", "#e69f00"];

/** `listOf` gives the address of a cell's documents. */
export function twoRows(pair: Slice[], listOf: (slice: Slice, topic: Topic) => string) {
  const sharesOf = (topic: Topic) => pair.map((slice) => shareIn(slice, topic));
  const lead = (topic: Topic) => sharesOf(topic)[0] - sharesOf(topic)[1];
  const present = model.topics.filter((topic) => sharesOf(topic).some(Boolean));
  const topics = sortedBy(present, (topic) => -lead(topic));
  const most = largest(topics.flatMap(sharesOf));
  const names = pair.map(({ label, documents }) => `${label} (n = ${grouped(documents)})`);
  const title = `${pair[0].label} and ${pair[1].label}`;
  const draw = () =>
    pairedBars({
      series: names.map((name, i) => ({ name, fill: FILLS[i] })),
      rows: topics.map((topic) => ({ label: numberedName(topic), shares: sharesOf(topic) })),
      measure: "Share of documents",
    });
  const heads = names.map((name, i) => (
    <span class="key" style={`--topic:${FILLS[i]}`}>
      <Own text={name} />
    </span>
  ));
  return (
    <Card
      title={<Own text={title} />}
      id="two-rows"
      tools={<SaveButtons name="comparison" title={title} draw={draw} />}
    >
      <Grid kind="two-rows" heads={["Topic", "", ...heads, "#Difference, in points"]}>
        {topics.map((topic) => (
          <tr>
            <td>
              <TopicLink topic={topic} />
            </td>
            <td class="bars">
              {sharesOf(topic).map((share, i) => (
                <div style={`--topic:${FILLS[i]}`}>
                  <Bar part={share / most} />
                </div>
              ))}
            </td>
            {pair.map((slice) =>
              numberCell(<a href={listOf(slice, topic)}>{percent(shareIn(slice, topic))}</a>),
            )}
            {numberCell((Math.round(1000 * lead(topic)) / 10).toFixed(1).replace("-", "−"))}
          </tr>
        ))}
      </Grid>
    </Card>
  );
}
