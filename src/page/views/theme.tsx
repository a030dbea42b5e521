// One theme.
import { TreemapCard } from "../figures/treemap";
import { listCard } from "../lists/list";
import { DocumentMap, mapKey } from "../map/map";
import { model } from "../model/model";
import { Query, select } from "../model/select";
import { hooks, View } from "../shell/hooks";
import { h } from "../ui/dom";
import { counted, sizeOf } from "../ui/format";
import { Card, Heading, Own } from "../ui/parts";
import { TopicTable } from "./topic-table";

export async function themeView(query: Query, id: string): Promise<View | undefined> {
  const theme = model.theme(id);
  if (!theme) return undefined;
  const fixed = { theme: id };
  const selection = await select({ ...query, ...fixed });
  const map = new DocumentMap({ chosen: selection.passages, theme });
  const key = `${mapKey()} Other themes are grey.`;
  const content = [
    <Heading above="Theme" title={<Own text={theme.name} />} tools={hooks.theme?.(theme)}>
      {counted(theme.topics.length, "topic")} · {sizeOf(theme)} of all
    </Heading>,
    <div class="pair figures">
      <TreemapCard theme={theme} />
      <Card title="On the map" hint={key} tools={map.saveButtons(key)}>
        {map.element}
        {map.printed()}
      </Card>
    </div>,
    <TopicTable query={{}} theme={theme} />,
    await listCard({ selection, query, fixed }),
  ];
  return { title: theme.name, content };
}
