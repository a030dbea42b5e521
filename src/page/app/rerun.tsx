// Finding the topics anew: coarser or finer, with other weights, or with guided topics.
import { TreemapCard } from "../figures/treemap";
import { DocumentMap, mapKey } from "../map/map";
import { model } from "../model/model";
import { addressOf } from "../shell/address";
import { render } from "../shell/frame";
import { hooks, View } from "../shell/hooks";
import { changes, dropChanges, nextWeights, onWeightChange } from "../steering/weights";
import { fill, h } from "../ui/dom";
import { counted } from "../ui/format";
import { Card, Heading, Notice } from "../ui/parts";
import { Contrast, keptWords, movedCard, pairingCard } from "./contrast";
import { undoButton } from "./edits";
import type { Options } from "./engine";
import { askUser, dock, hush, sentence } from "./messages";
import { longCall } from "./progress";
import { change, openResults, session } from "./session";
import { START_ADDRESS } from "./start";

/** Each step coarser or finer changes the number of topics by this factor. */
const STEP = 1.5;

/** The last run of this tab, and the state that it left. */
let latest: { contrast: Contrast; notes: string[]; state: string; canGoBack: boolean } | undefined;

/** Where the new topics go, or undefined if the user would rather keep the old. */
async function spareEdits(): Promise<Options | undefined> {
  const { length } = model.summary.edits;
  if (!length) return {};
  const words = (
    <p>
      New topics start afresh, without your {length > 1 ? counted(length, "edit") : "edit"}. If you
      keep both, the new ones get a folder of their own, and these stay under Open.
    </p>
  );
  const choice = await askUser("Keep the edited topics?", words, {
    keep: "Keep both",
    drop: "Discard my edits",
  });
  const name = `${session.results.replace(/-again(-\d+)?$/, "") || "topics"}-again`;
  return { keep: { name }, drop: { dropEdits: true } }[choice];
}

/** Puts another model in this one's place, and shows what moved. */
export async function replaceModel(
  title: string,
  name: "rerun" | "revert" | "update",
  body: Options,
) {
  hush();
  const { results, contrast, notes } = await longCall(title, name, { ...session, ...body });
  const canGoBack = results === session.results && name !== "revert";
  latest = contrast && { contrast, notes, state: "", canGoBack };
  dropChanges();
  await openResults(results, addressOf(name === "rerun" ? "moved" : "overview"));
}

function rerun(options: Options) {
  return change(async () => {
    const where = await spareEdits();
    const weights = changes.size ? Object.fromEntries(nextWeights()) : undefined;
    const all = { topics: model.topics.length, weights, ...options };
    if (where) await replaceModel("Finding the topics anew", "rerun", { ...where, options: all });
  });
}

/** The last run, while the page still shows just what it made. */
function latestRun() {
  if (latest) latest.state ||= session.state;
  return latest?.state === session.state ? latest : undefined;
}

const goBack = () => change(() => replaceModel("Going back", "revert", {}));

function stepButtons() {
  const count = model.topics.length;
  const button = (id: string, words: string, topics: number) => (
    <button
      id={id}
      disabled={topics < 2}
      data-tip={`Find ${topics} topics instead`}
      onclick={() => rerun({ topics })}
    >
      {words}
    </button>
  );
  return (
    !model.summary.settings["no-text"] && [
      button("coarser", "Coarser", Math.round(count / STEP)),
      button("finer", "Finer", Math.round(count * STEP)),
    ]
  );
}

function movedView(): View | undefined {
  const run = latestRun();
  if (!run) return undefined;
  const map = new DocumentMap();
  const content = [
    <Heading
      title={`What moved: now ${counted(model.topics.length, "topic")}`}
      tools={stepButtons()}
    >
      {keptWords(run.contrast)}
    </Heading>,
    run.notes
      .filter((note) => /weight|guide/.test(note))
      .map((note) => <Notice>{sentence(note)}</Notice>),
    <div class="pair figures">
      <TreemapCard />
      <Card title={`Map of the ${model.unit}s`} hint={mapKey()}>
        {map.element}
        {map.printed()}
      </Card>
    </div>,
    pairingCard(run.contrast),
    movedCard(run.contrast),
  ];
  return { title: "What moved", content };
}

/** The guided topics in force, as lines such as "Sleep: insomnia, melatonin". A guide that was given
 * as a file is known only by its name. */
function guideLines() {
  const { guide } = model.summary.settings;
  const topics: Record<string, string[]> = guide?.startsWith("{") ? JSON.parse(guide) : {};
  return Object.entries(topics)
    .map(([name, words]) => `${name}: ${[words].flat().join(", ")}`)
    .join("\n");
}

function guideOf(lines: string) {
  const topics = lines
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const [name, words = name] = line.split(/:(.*)/);
      return [name.trim(), words.split(/[,;]/).flatMap((word) => word.trim() || [])];
    });
  return Object.fromEntries(topics);
}

export function rerunCard() {
  const [inForce, { guide: recorded }] = [guideLines(), model.summary.settings];
  const topics = (
    <input id="topics" type="number" min={1} value={model.topics.length} required />
  ) as HTMLInputElement;
  const guide = (
    <textarea id="guide" placeholder="Sleep: insomnia, melatonin">
      {inForce}
    </textarea>
  ) as HTMLTextAreaElement;
  const submit = (event: Event) => {
    event.preventDefault();
    rerun({
      topics: topics.value,
      guide: guide.value === inForce ? undefined : guideOf(guide.value),
    });
  };
  return (
    <Card title="2. Run again">
      <form class="rerun" onsubmit={submit}>
        <label>
          <span class="hint">
            Topics that must exist, if any: a line for each, with its name and a few of its words.
            {recorded && !recorded.startsWith("{") && ` These would take the place of ${recorded}.`}
          </span>
          {guide}
        </label>
        <div class="tools">
          <label class="menu">Number of topics{topics}</label>
          <button class="primary" id="rerun">
            Find the topics anew
          </button>
        </div>
      </form>
    </Card>
  );
}

/** Weights wait in a bar, so that several can be set for one run. */
function addWeightBar() {
  const bar = <div class="weights" />;
  const forget = () => {
    dropChanges();
    render();
  };
  const show = () =>
    fill(
      bar,
      changes.size > 0 && [
        <b>{counted(changes.size, "keyword")} changed</b>,
        <button class="primary" id="apply-weights" onclick={() => rerun({})}>
          See the new map
        </button>,
        <button class="plain" onclick={forget}>
          Forget it
        </button>,
      ],
    );
  onWeightChange("bar", show);
  dock.append(bar);
  show();
}

export function addReruns() {
  addWeightBar();
  hooks.routes.push({ path: "moved", show: movedView });
  hooks.overview = () => [
    stepButtons(),
    <a class="button" id="add" href={addressOf("add")}>
      Add records
    </a>,
  ];
  hooks.header = () => [
    latestRun()?.canGoBack ? (
      <button id="undo" data-tip="Go back to the topics before this run" onclick={goBack}>
        Undo
      </button>
    ) : (
      undoButton("undo")
    ),
    <a class="button" id="open" href={START_ADDRESS} data-tip="Other documents, or earlier results">
      Open
    </a>,
  ];
}
