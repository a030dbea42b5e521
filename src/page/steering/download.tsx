// Steering from a report: the file of weights, and the command that runs again with it.
import { model } from "../model/model";
import { h } from "../ui/dom";
import { downloadCsv } from "../ui/download";
import { Card, Command, Notice } from "../ui/parts";
import { changes, nextWeights, onWeightChange } from "./weights";

/** "" in the first round of steering, and then "-2" and so on, so that no file is replaced. */
function roundSuffix() {
  const rounds = (model.summary.settings.weights ?? []).map((path) => {
    const match = /(?:^|\/)weights(?:-(\d+))?\.csv$/.exec(path);
    return match ? Number(match[1] ?? 1) : 0;
  });
  const round = 1 + Math.max(0, ...rounds);
  return round > 1 ? `-${round}` : "";
}

/** This run's command without its weights and its number of topics, which may have been "auto". */
function bareCommand() {
  const words = model.summary.command.match(/(?:'[^']*'|\\.|[^\s'])+/g) ?? [];
  const isReplaced = (word: string) => word === "--weights" || word === "-k";
  return words.filter((word, i) => !isReplaced(word) && !isReplaced(words[i - 1])).join(" ");
}

function saveButton(file: string) {
  const save = (
    <button
      id="download-weights"
      class="primary"
      onclick={() => downloadCsv(file, [["keyword", "weight"], ...nextWeights()])}
    >
      Download {file}
    </button>
  );
  const enable = () => save.toggleAttribute("disabled", !changes.size);
  onWeightChange("download", enable);
  enable();
  return save;
}

/** The file holds every weight, so it takes the place of this run's files. */
export function downloadCard() {
  const file = `weights${roundSuffix()}.csv`;
  const command = `${bareCommand()} -k ${model.topics.length} --weights ${file} -o steered${roundSuffix()}`;
  return (
    <Card
      title="2. Run again"
      hint="Save the file in the folder where you ran topicle, and give this command there."
    >
      <p>{saveButton(file)}</p>
      {model.summary.edits.length > 0 && (
        <Notice>The new run starts afresh, without this one's edits.</Notice>
      )}
      <Command text={command} />
    </Card>
  );
}
