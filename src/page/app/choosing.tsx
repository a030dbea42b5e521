// Documents that the reader ticks, in any lists, and what can be done with them.
import { model } from "../model/model";
import type { Item } from "../model/select";
import { titleOf } from "../model/records";
import { addressOf } from "../shell/address";
import { hooks } from "../shell/hooks";
import { fill, h } from "../ui/dom";
import { counted, grouped } from "../ui/format";
import { edit } from "./edits";
import { exportSome } from "./export";
import { dock } from "./messages";
import { pickTopics } from "./picker";
import { onNewRun } from "./session";

/** Their numbers. */
const chosen = new Set<number>();

const bar = <div class="chosen" role="group" aria-label="Ticked documents" />;

/** Says whether they were moved. */
async function move(documents: number[]) {
  const [topic] = await pickTopics({
    title: `Move ${counted(documents.length, "document")} to…`,
    hint: model.facts.split ? "A document moves whole, with all its passages." : "",
    verb: "Move",
    topics: model.topics,
    kind: "radio",
  });
  const { length } = model.summary.edits;
  if (topic) await edit(["move", ...documents.map((number) => `@${number + 1}`), topic]);
  return model.summary.edits.length > length;
}

const likeAddress = (documents: number[]) =>
  addressOf("documents", { like: documents.map((number) => number + 1).join() });

function showChosen() {
  const documents = () => [...chosen];
  for (const box of document.querySelectorAll<HTMLInputElement>("input.tick"))
    box.checked = chosen.has(Number(box.value));
  fill(
    bar,
    chosen.size > 0 && [
      <b>{counted(chosen.size, "document")}</b>,
      <button id="move-chosen" onclick={async () => (await move(documents())) && untickAll()}>
        Move…
      </button>,
      <button id="like-chosen" onclick={() => (location.hash = likeAddress(documents()))}>
        More like these
      </button>,
      <button id="export-chosen" onclick={() => exportSome(documents())}>
        Export…
      </button>,
      <button class="plain" id="untick" onclick={untickAll}>
        Untick all
      </button>,
    ],
  );
}

function untickAll() {
  chosen.clear();
  showChosen();
}

function tick(documents: number[], isOn: boolean) {
  for (const number of documents)
    if (isOn) chosen.add(number);
    else chosen.delete(number);
  showChosen();
}

function listTools(items: Item[]) {
  const documents = () => [...new Set(items.map(({ document }) => document.number))];
  return (
    items.length > 0 && (
      <div class="tools list-tools unprinted">
        <button id="tick-all" onclick={() => tick(documents(), true)}>
          Tick all {grouped(items.length)}
        </button>
        <button id="export-list" onclick={() => exportSome(documents())}>
          Export with text…
        </button>
      </div>
    )
  );
}

export function addChoosing() {
  dock.append(bar);
  onNewRun.add(untickAll);
  hooks.list = listTools;
  hooks.listRow = ({ document: { number } }, record) => (
    <input
      type="checkbox"
      class="tick unprinted"
      value={number}
      checked={chosen.has(number)}
      aria-label={`Tick ${titleOf(record)}`}
      onchange={({ target }) => tick([number], (target as HTMLInputElement).checked)}
    />
  );
  hooks.document = ({ number, topic }) =>
    topic && [
      <button id="move" onclick={() => move([number])}>
        Move…
      </button>,
      <a class="button" id="like" href={likeAddress([number])}>
        More like this
      </a>,
    ];
}
