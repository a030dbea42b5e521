// What the app says and asks: a line at the foot of the page, and dialogs.
import { Child, fill, h } from "../ui/dom";
import { CANCELLED, hasStatus } from "./engine";

const SECONDS_SHOWN = 12;

const line = <div class="message" role="status" />;
let timer = 0;

/** Holds the message, and any bar of controls that should stay in sight. */
export const dock = <div class="dock unprinted">{line}</div>;
document.body.append(dock);

/** The engine's messages are clauses. */
export const sentence = (text: string) =>
  text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)).replace(/\.?$/, ".");

export const hush = () => fill(line, null);

function show(content: Child, isProblem: boolean) {
  clearTimeout(timer);
  line.classList.toggle("problem", isProblem);
  const close = (
    <button class="plain" aria-label="Close the message" onclick={hush}>
      ✕
    </button>
  );
  fill(line, [content, close]);
}

export function tell(text: string, action?: Child) {
  show([<span>{text}</span>, action], false);
  timer = setTimeout(hush, 1000 * SECONDS_SHOWN);
}

export const wordsOf = (error: unknown) =>
  sentence(error instanceof Error ? error.message : String(error));

/** It stays until it is closed. */
export function complain(error: unknown) {
  if (hasStatus(error, CANCELLED)) tell("Cancelled. Nothing was changed.");
  else show(<span>{wordsOf(error)}</span>, true);
}

/** A modal dialog, which leaves the page when it is closed. */
export function openDialog(title: string, content: Child) {
  const dialog = (
    <dialog aria-label={title}>
      <h2>{title}</h2>
      {content}
    </dialog>
  ) as HTMLDialogElement;
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Gives the key of the button that was pressed, or "" for none. The first is the usual one. */
export function askUser(title: string, content: Child, buttons: Record<string, string>) {
  return new Promise<string>((resolve) => {
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      dialog.close((event.submitter as HTMLButtonElement).value);
    };
    const dialog = openDialog(
      title,
      <form onsubmit={submit}>
        {content}
        <div class="tools">
          {Object.entries(buttons).map(([value, words], place) => (
            <button value={value} class={!place && "primary"}>
              {words}
            </button>
          ))}
          <button type="button" class="cancel" onclick={() => dialog.close()}>
            Cancel
          </button>
        </div>
      </form>,
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue));
  });
}
