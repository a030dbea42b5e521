// Long work, behind a dialog that shows how far it has got and can cancel it.
import { h } from "../ui/dom";
import { capitalised } from "../ui/format";
import { Call, call, Options } from "./engine";
import { openDialog } from "./messages";

const POLLING_MILLISECONDS = 150;

/** `done` runs from 0 to 1, or is negative if unknown. */
export type Report = (stage: string, done: number) => void;

export async function withProgress<T>(
  title: string,
  work: (report: Report, signal: AbortSignal) => Promise<T>,
) {
  const [stopper, bar, words] = [
    new AbortController(),
    <progress />,
    <p class="muted">Starting</p>,
  ];
  const cancel = (event: Event) => {
    event.preventDefault();
    stopper.abort();
    words.textContent = "Stopping";
  };
  const dialog = openDialog(title, [
    bar,
    words,
    <div class="tools">
      <button class="cancel" onclick={cancel}>
        Cancel
      </button>
    </div>,
  ]);
  dialog.classList.add("progress");
  dialog.addEventListener("cancel", cancel);
  const report: Report = (stage, done) => {
    if (stopper.signal.aborted) return;
    words.textContent = capitalised(stage);
    if (done < 0) bar.removeAttribute("value");
    else bar.setAttribute("value", String(done));
  };
  try {
    return await work(report, stopper.signal);
  } finally {
    dialog.close();
  }
}

export function longCall<Name extends Call>(title: string, name: Name, body: Options) {
  return withProgress(title, async (report, signal) => {
    const task = String(Math.random());
    const watch = () =>
      call("watch", { watched: task, cancel: signal.aborted }).then(
        ({ stage, done = -1 }) => stage && report(stage, done),
        () => {}, // the call itself says what went wrong
      );
    const timer = setInterval(watch, POLLING_MILLISECONDS);
    try {
      return await call(name, { ...body, task });
    } finally {
      clearInterval(timer);
    }
  });
}
