// The controls that rename, merge, split and discard topics, and raise subtopics.
import { model, Subtopic, Topic } from "../model/model";
import { addressOf } from "../shell/address";
import { hooks } from "../shell/hooks";
import { h } from "../ui/dom";
import { edit } from "./edits";
import { askUser } from "./messages";
import { pickTopics } from "./picker";

/** Puts a field in the place of the element that shows the name, until Enter or Escape. */
function renameInPlace(topic: Topic, shown: HTMLElement) {
  if (shown.hidden) return;
  const field = (
    <input
      class="name"
      value={topic.name}
      dir="auto"
      aria-label="Name"
      placeholder="The automatic name"
    />
  ) as HTMLInputElement;
  const finish = (isWanted: boolean) => {
    if (!shown.hidden) return;
    shown.hidden = false;
    field.remove();
    if (isWanted && field.value !== topic.name) edit(["rename", topic.topic, field.value]);
  };
  field.addEventListener("blur", () => finish(true));
  field.addEventListener("keydown", ({ key, isComposing }) => {
    if (!isComposing && (key === "Enter" || key === "Escape")) finish(key === "Enter");
  });
  shown.hidden = true;
  shown.after(field);
  field.focus();
  field.select();
}

async function merge(topic: Topic) {
  const nearest = topic.nearest.map((place) => model.topics[place]);
  const others = [...new Set([...nearest, ...model.topics])].filter((own) => own !== topic);
  const picked = await pickTopics({
    title: `Merge topic ${topic.topic} with…`,
    hint: "It takes in those that you tick. The most alike come first.",
    verb: "Merge",
    topics: others,
    kind: "checkbox",
  });
  if (picked.length) edit(["merge", topic.topic, ...picked]);
}

async function split(topic: Topic) {
  const parts = (<input type="number" id="parts" min={2} value={2} required />) as HTMLInputElement;
  const field = <label class="menu">Into how many topics?{parts}</label>;
  if (await askUser(`Split topic ${topic.topic}`, field, { split: "Split" }))
    edit(["split", topic.topic], { topics: parts.value });
}

const raise = ({ subtopic }: Subtopic) =>
  edit(["raise", subtopic], {}, (touched) =>
    addressOf(`topic/${Math.max(...touched.map(({ topic }) => topic))}`),
  );

const tool = (id: string, words: string, tip: string, onclick: () => unknown) => (
  <button id={id} data-tip={tip} onclick={onclick}>
    {words}
  </button>
);

function topicTools(topic: Topic, name: HTMLElement, subtopic: Subtopic | undefined) {
  const rename = () => renameInPlace(topic, name);
  const discard = () => edit(["discard", topic.topic], {}, () => addressOf("overview"));
  const hasOthers = model.topics.length > 1;
  name.classList.add("renamable");
  name.addEventListener("click", rename);
  return (
    <span class="tools unprinted" data-roving>
      {subtopic &&
        tool("raise", "Make it a topic", `Raise the subtopic ${subtopic.name}`, () =>
          raise(subtopic),
        )}
      {tool("rename", "Rename", "Or click its name", rename)}
      {hasOthers && tool("merge", "Merge…", "Join it with other topics", () => merge(topic))}
      {tool("split", "Split…", "Part it into smaller topics", () => split(topic))}
      {hasOthers &&
        tool("discard", "Discard", "Set it aside as junk; its documents stay listed", discard)}
    </span>
  );
}

function renameButton(topic: Topic) {
  const rename = () => {
    const link = button.closest("tr")?.querySelector<HTMLElement>(".topic-link");
    if (link) renameInPlace(topic, link);
  };
  const button: HTMLElement = (
    <button
      class="strike unprinted"
      aria-label={`Rename topic ${topic.topic}`}
      data-tip="Rename"
      onclick={rename}
    >
      ✎
    </button>
  );
  return button;
}

export function addTopicEdits() {
  hooks.topic = topicTools;
  hooks.topicRow = renameButton;
}
