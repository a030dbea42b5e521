// Documents that the reader ticks, in any lists, and what can be done with them.
import { model } from "../model/model";
import type { Item } from "../model/select";
import { titleOf } from "../model/records";
import { addressOf } from "../shell/address";
import { hooks } from "../shell/hooks";
import { fill, h } from "../ui/dom";
import { counted, grouped, numberedName } from "../ui/format";
import { edit } from "./edits";
import { exportDocuments, FORMATS } from "./export";
import { dock } from "./messages";

/** Their numbers. */
const chosen = new Set<number>();

const bar = <div class="chosen" role="group" aria-label="Ticked documents" />;

/** A menu whose choices are commands. */
function ActionMenu(own: {
  id: string;
  words: string;
  choices: string[][];
  run(value: string): void;
}) {
  const onchange = () => {
    own.run(menu.value);
    menu.value = "";
  };
  const menu = (
    <select id={own.id} aria-label={own.words} onchange={onchange}>
      <option value="" hidden>
        {own.words}
      </option>
      {own.choices.map(([value, words]) => (
        <option value={value}>{words}</option>
      ))}
    </select>
  ) as HTMLSelectElement;
  return menu;
}

function moveMenu(id: string, documents: () => number[], after?: () => void) {
  const move = async (topic: string) => {
    const edits = model.summary.edits.length;
    await edit(["move", ...documents().map((number) => `@${number + 1}`), topic]);
    if (model.summary.edits.length > edits) after?.();
  };
  const choices = model.topics.map((topic) => [String(topic.topic), numberedName(topic)]);
  return <ActionMenu id={id} words="Move to topic…" choices={choices} run={move} />;
}

const exportMenu = (id: string, words: string, documents: () => number[]) => (
  <ActionMenu
    id={id}
    words={words}
    choices={FORMATS}
    run={(format) => exportDocuments(documents(), format)}
  />
);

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
      moveMenu("move-chosen", documents, untickAll),
      <button id="like-chosen" onclick={() => (location.hash = likeAddress(documents()))}>
        More like these
      </button>,
      exportMenu("export-chosen", "Export…", documents),
      <button class="plain" id="untick" onclick={untickAll}>
        Untick all
      </button>,
    ],
  );
}

export function untickAll() {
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
  showChosen();
  return (
    items.length > 0 && (
      <div class="tools list-tools unprinted">
        <button id="tick-all" onclick={() => tick(documents(), true)}>
          Tick all {grouped(items.length)}
        </button>
        {exportMenu("export-list", "Export with text…", documents)}
      </div>
    )
  );
}

export function addChoosing() {
  dock.append(bar);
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
      moveMenu("move", () => [number]),
      <a class="button" id="like" href={likeAddress([number])}>
        More like this
      </a>,
    ];
}
