// The page's own views, in the order of their tabs.
import { model } from "../model/model";
import type { Route } from "../shell/hooks";
import { documentView } from "./document";
import { documentsView } from "./documents";
import { fieldsView, hasHeatMap } from "./fields";
import { mapView } from "./map";
import { overview } from "./overview";
import { themeView } from "./theme";
import { topicView } from "./topic";
import { trendsView } from "./trends";

export const routes: Route[] = [
  { path: "overview", show: overview, tab: () => "Overview" },
  { path: "map", show: mapView, tab: () => "Map" },
  { path: "trends", show: trendsView, tab: () => model.timeline && "Trends" },
  { path: "fields", show: fieldsView, tab: () => hasHeatMap() && "Heat map" },
  { path: "documents", show: (query) => documentsView(query, true), tab: () => "Documents" },
  {
    path: "passages",
    show: (query) => documentsView(query, false),
    tab: () => model.facts.split && "Passages",
  },
  { path: "theme", show: themeView },
  { path: "topic", show: topicView },
  { path: "document", show: documentView },
];
