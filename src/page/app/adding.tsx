// Adds new records to the open results, as `topicle update` would.
import { hooks, View } from "../shell/hooks";
import { h } from "../ui/dom";
import { Heading } from "../ui/parts";
import { Gathered, Intake } from "./intake";
import { replaceModel } from "./rerun";
import { change } from "./session";

/** It outlasts the view, so that a look at another tab loses no file. */
let intake: Intake | undefined;

function addButton({ batch, options }: Gathered) {
  const add = () =>
    change(async () => {
      await replaceModel("Adding the records", "update", { batch, options });
      intake = undefined;
    });
  return (
    <button class="primary" id="add-records" onclick={add}>
      Add them to the topics
    </button>
  );
}

function addingView(): View {
  intake ??= new Intake(addButton);
  const content = [
    <Heading title="Add records">
      Your topics, names and edits stay. Records that are here already are passed over, and a new
      subject gets a topic of its own.
    </Heading>,
    intake.element,
  ];
  return { title: "Add records", content };
}

export function addAdding() {
  hooks.routes.push({ path: "add", show: addingView });
}
