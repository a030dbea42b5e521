// The map, to explore.
import { Fitted } from "../figures/drawing";
import { filterChips, filtersOf } from "../lists/filters";
import { listGap } from "../lists/gaps";
import { yearKey } from "../map/figure";
import { DocumentMap, mapKey } from "../map/map";
import { model, Topic } from "../model/model";
import { Query, select, Selection } from "../model/select";
import { addressOf, amend } from "../shell/address";
import type { View } from "../shell/hooks";
import { memory } from "../shell/memory";
import { fill, h } from "../ui/dom";
import { counted, grouped } from "../ui/format";
import { ThemeLink, TopicLink, unitsPath } from "../ui/links";
import { Heading, Menu, Notice } from "../ui/parts";

/** Pointing at a topic here lights it on the map. */
function topicList(map: DocumentMap, colouring: string | undefined) {
  const leave = () => map.pointAt(undefined);
  const item = (topic: Topic) => {
    const enter = () => map.pointAt(topic);
    return (
      <li onmouseenter={enter} onfocusin={enter} onmouseleave={leave} onfocusout={leave}>
        <TopicLink topic={topic} />
      </li>
    );
  };
  return (
    <ul class="legend" data-roving data-scrolls>
      {colouring === "year" && (
        <li>
          <Fitted kind="year-key" label="The colours of the years" draw={() => yearKey().content} />
        </li>
      )}
      {model.themes.map((theme) => [
        model.hasThemes && (
          <li class="theme">
            <ThemeLink theme={theme} />
          </li>
        ),
        theme.topics.map(item),
      ])}
    </ul>
  );
}

/** Says how many match, and how many of those have a dot. */
function outcome({ passages, problem }: Selection, map: DocumentMap, query: Query) {
  if (problem) return <Notice>{problem}</Notice>;
  const status = <p role="status">{!passages.length && "Nothing matches, so no dot is lit."}</p>;
  const list = <a href={addressOf(unitsPath(), query)}>{counted(passages.length, model.unit)}</a>;
  const tell = (lit: number) =>
    fill(status, [
      list,
      lit < passages.length ? `, of which the sample has ${grouped(lit)}` : " lit",
    ]);
  if (passages.length) map.ready.then(tell);
  return status;
}

export async function mapView({ colour, ...query }: Query): Promise<View> {
  const filters = filtersOf(query).map((filter) => filter.words);
  const selection = filters.length ? await select(query) : undefined;
  const colouring = (colour === "year" && model.timeline) || colour === "theme" ? colour : "";
  const map = new DocumentMap({ chosen: selection?.passages, colouring, memory });
  const key = mapKey() + (selection ? ` In colour: ${filters.join("; ")}.` : "");
  const tools = [
    <Menu
      label="Colour by"
      choices={[
        ["", "Topic"],
        model.hasThemes && ["theme", "Theme"],
        model.timeline && ["year", "Year"],
      ]}
      chosen={colouring}
      choose={(value) => amend({ colour: value })}
    />,
    map.saveButtons(key),
  ];
  const content = [
    <Heading title="Map" tools={tools}>
      {mapKey()} Wide gaps and directions mean little.{" "}
      <span class="unprinted">Scroll or pinch to zoom, and click a dot to read it.</span>
    </Heading>,
    selection && [
      <div class="tools">
        {filterChips(query)}
        {outcome(selection, map, query)}
      </div>,
      listGap(selection.entries, !!query.q),
    ],
    <div class="card atlas">
      {map.element}
      {map.printed()}
      {topicList(map, colouring)}
    </div>,
  ];
  return { title: "Map", content };
}
