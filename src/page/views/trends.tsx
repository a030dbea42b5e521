// Every topic over the years.
import { Fitted, PAGE_WIDTH } from "../figures/drawing";
import { Printed, SaveButtons } from "../figures/save";
import { chartKey, chartRows, countChart, labelled, peakShare } from "../figures/trend";
import { Sparkline, trendChart, trendFigure } from "../figures/trend";
import { largest, sortedBy } from "../model/helpers";
import { model, shareIn, Topic } from "../model/model";
import type { Query } from "../model/select";
import type { Timeline } from "../model/timeline";
import { amend } from "../shell/address";
import type { View } from "../shell/hooks";
import { h } from "../ui/dom";
import { downloadCsv } from "../ui/download";
import { counted, percent } from "../ui/format";
import { TopicLink, trendMark } from "../ui/links";
import { Card, Grid, Heading, Menu, numberCell } from "../ui/parts";

function movers(title: string, direction: number) {
  const sharesOf = ({ trend }: Topic) => [trend?.early ?? 0, trend?.late ?? 0];
  const change = (topic: Topic) => direction * (sharesOf(topic)[1] - sharesOf(topic)[0]);
  const moving = model.topics.filter(({ trend }) => trend?.direction === direction);
  const rows = sortedBy(moving, (topic) => -change(topic)).map((topic) => (
    <tr>
      <td>
        <TopicLink topic={topic} />
      </td>
      <td class="course">
        <Sparkline topic={topic} />
      </td>
      {sharesOf(topic).map(percent).map(numberCell)}
    </tr>
  ));
  return (
    <Card title={title}>
      {rows.length ? (
        <Grid kind="movers" heads={["Topic", "", `#Before ${model.facts.pivot}`, "#Since"]}>
          {rows}
        </Grid>
      ) : (
        <p class="muted">None, by more than chance would explain.</p>
      )}
    </Card>
  );
}

function downloadTrends({ all }: Timeline) {
  const rows = all.flatMap((period) =>
    model.topics.map((topic) => [
      period.label,
      topic.topic,
      period.amounts[topic.place],
      period.documents,
      Number(shareIn(period, topic).toFixed(4)),
      period.low?.[topic.place] ?? "",
      period.high?.[topic.place] ?? "",
      topic.name,
    ]),
  );
  const head = ["period", "topic", "count", "total", "share", "low", "high", "topic_name"];
  downloadCsv("shares-over-time.csv", [head, ...rows]);
}

function countCard(timeline: Timeline) {
  const title = `Documents in each ${timeline.noun}`;
  const pools = timeline.shown.filter((period) => period.isPooled).map((period) => period.label);
  const key = pools.length ? `A hollow bar pools the outlying years: ${pools.join(" and ")}.` : "";
  const chart = () => ({
    width: PAGE_WIDTH,
    height: 220,
    content: countChart(timeline, PAGE_WIDTH, 220),
  });
  const draw = () => labelled(timeline, chart(), "Documents", key);
  return (
    <Card title={title} hint={key} tools={<SaveButtons name="years" title={title} draw={draw} />}>
      <Fitted kind="chart counts" label={title} draw={(...size) => countChart(timeline, ...size)} />
    </Card>
  );
}

function everyTopic(timeline: Timeline, scale: string | undefined) {
  const peak = scale ? largest(model.topics.map((topic) => peakShare(timeline, topic))) : undefined;
  const charts = model.topics.map((topic) => ({ timeline, topic, peak }));
  const title = "The topics' shares over time";
  const tools = [
    <Menu
      label="Scale"
      choices={[
        ["", "Each its own"],
        ["same", "The same for all"],
      ]}
      chosen={scale}
      choose={(value) => amend({ scale: value })}
    />,
    <button id="download-trends" onclick={() => downloadTrends(timeline)}>
      CSV
    </button>,
    <SaveButtons name="trends" title={title} draw={() => trendFigure(timeline, charts)} />,
  ];
  return (
    <Card title="Every topic" hint={chartKey(timeline)} tools={tools}>
      <div class="multiples unprinted">
        {charts.map((chart) => (
          <div>
            <h3>
              <TopicLink topic={chart.topic} />
              {trendMark(chart.topic)}
            </h3>
            <Fitted
              kind="chart"
              label={`The share of ${chart.topic.name}`}
              draw={(...size) => trendChart(chart, ...size)}
            />
          </div>
        ))}
      </div>
      <Printed title={title} draw={() => chartRows(charts)} />
    </Card>
  );
}

export function trendsView({ scale }: Query): View | undefined {
  const { timeline, facts } = model;
  if (!timeline) return undefined;
  const undated = facts.summary.counts.documents - facts.periods.covered;
  const content = [
    <Heading title="Trends">
      Each topic's share of the documents in each {timeline.noun}.{" "}
      {facts.split && "A document counts once, however long, shared among its passages' topics. "}
      {undated > 0 && `Left out for want of a year: ${counted(undated, "document")}.`}
    </Heading>,
    <div class="pair">
      {movers("Rising", 1)}
      {movers("Falling", -1)}
    </div>,
    <p class="hint">
      A topic is named here if its share goes with the year by more than chance, at 5% over all the
      topics together.
    </p>,
    countCard(timeline),
    everyTopic(timeline, scale),
  ];
  return { title: "Trends", content };
}
