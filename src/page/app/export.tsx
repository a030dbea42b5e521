// Files to take away: the report, and lists of documents for other programs.
import { hooks, View } from "../shell/hooks";
import { Child, h } from "../ui/dom";
import { download } from "../ui/download";
import { counted } from "../ui/format";
import { Card, Heading } from "../ui/parts";
import type { Options } from "./engine";
import { askUser, complain } from "./messages";
import { question, viewQuestion } from "./session";

const FORMATS = {
  csv: "Spreadsheet (CSV)",
  ris: "References (RIS)",
  txt: "PMIDs",
  jsonl: "JSON Lines",
};

async function save(name: string, request: Options) {
  try {
    const content = await (await question(request)).blob();
    if (content.size) download(name, content);
    else complain("none of these documents has what that format needs");
  } catch (error) {
    complain(error);
  }
}

export async function exportSome(documents: number[]) {
  const hint = <p class="hint">Each with its topic, its text and all its fields.</p>;
  const format = await askUser(`Export ${counted(documents.length, "document")}`, hint, FORMATS);
  if (format) await save(`documents.${format}`, { page: "export", documents, format });
}

const saveButton = (id: string, words: Child, onclick: () => unknown) => (
  <button id={`export-${id}`} onclick={onclick}>
    {words}
  </button>
);

async function exportView(): Promise<View> {
  const { methods } = await (await viewQuestion({ methods: true })).json();
  const content = [
    <Heading title="Export">
      Every change is already saved in the folder of results. Each list and figure has its own
      buttons, too.
    </Heading>,
    <div class="pair">
      <Card
        title="The report"
        hint="One file to send on. It opens in any browser, without topicle."
      >
        <div class="tools next">
          {saveButton("html", "Web page", () => save("report.html", { html: true }))}
          {saveButton("markdown", "Markdown", () => save("report.md", { markdown: true }))}
        </div>
      </Card>
      <Card
        title="All documents"
        hint="Each work once, with its theme, topic and subtopic, its text and all your own columns."
      >
        <div class="tools next">
          {Object.entries(FORMATS).map(([format, words]) =>
            saveButton(format, words, () => save(`documents.${format}`, { format })),
          )}
        </div>
      </Card>
    </div>,
    <Card
      title="For your methods section"
      hint="True of these topics, with their edits."
      id="methods"
    >
      <p class="methods">{methods}</p>
    </Card>,
  ];
  return { title: "Export", content };
}

export function addExport() {
  hooks.routes.push({ path: "export", show: exportView, tab: () => "Export" });
}
