// Makes an edit, as `topicle edit` would, and shows its result.
import { model } from "../model/model";
import { h } from "../ui/dom";
import { Answer, call, Options } from "./engine";
import { sentence, tell } from "./messages";
import { change, refresh, session } from "./session";

type Touched = Answer<"edit">["edit"]["topics"];

/** `addressAfter` says where to go, if the present view will be gone. */
export function edit(
  words: unknown[],
  options: Options = {},
  addressAfter?: (touched: Touched) => string,
) {
  return change(async () => {
    const request = { edit: words, ...options, state: session.state };
    const { edit: answer } = await call("edit", { results: session.results, request });
    if (addressAfter) history.pushState(null, "", addressAfter(answer.topics));
    await refresh();
    if (answer.done) tell(sentence(answer.done), undoButton("undo-this"));
    else tell(sentence(`Undone: ${answer.undone}`));
  });
}

export function undoButton(id: string) {
  const [last] = model.summary.edits.slice(-1);
  return (
    <button
      id={id}
      disabled={!last}
      data-tip={last && `Undo: ${last}`}
      onclick={() => edit(["undo"])}
    >
      Undo
    </button>
  );
}
