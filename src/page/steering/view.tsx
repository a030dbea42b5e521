// Steering from a report: the file of weights, and the command that runs again with it.
import { model } from "../model/model";
import { addressOf } from "../shell/address";
import { hooks, View } from "../shell/hooks";
import { fill, h } from "../ui/dom";
import { downloadCsv } from "../ui/download";
import { TopicLink } from "../ui/links";
import { Card, Command, Grid, Heading, Notice, numberCell, Own } from "../ui/parts";
import { changeCount, changes, setWeight, toggleStrike, WEIGHT_LIMITS } from "./weights";
import { weightControls, weightedTerms, weightInForce, weightOf } from "./weights";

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

function weightForm(refresh: () => void) {
  const term = (
    <input id="new-keyword" list="known-keywords" required pattern=".*\S.*" />
  ) as HTMLInputElement;
  const weight = (<input {...WEIGHT_LIMITS} id="new-weight" value={3} />) as HTMLInputElement;
  const add = (event: Event) => {
    event.preventDefault();
    const typed = term.value.trim();
    const known = weightedTerms().find((own) => own.toLowerCase() === typed.toLowerCase());
    setWeight(known ?? typed, weight.valueAsNumber);
    term.value = "";
    refresh();
  };
  return (
    <form class="tools" onsubmit={add}>
      <label class="menu">Any word or phrase{term}</label>
      <label class="menu">Weight{weight}</label>
      <button>Add</button>
      <datalist id="known-keywords">
        {model.vocabulary.map((keyword) => (
          <option value={keyword.term} />
        ))}
      </datalist>
    </form>
  );
}

function weightTable(onChange: () => void) {
  const rows = weightedTerms().map((term) => {
    const row = (
      <tr onchange={onChange} onclick={onChange}>
        <td class="term">
          <Own text={term} />
        </td>
        {numberCell(weightInForce(term))}
      </tr>
    );
    row.append(<td class="controls">{weightControls(term, row)}</td>);
    return row;
  });
  return rows.length ? (
    <Grid kind="changes" heads={["Keyword", "#In this run", "In the next"]}>
      {rows}
    </Grid>
  ) : (
    <p class="muted">
      None yet. Add one here, strike out keywords below, or set them beside a topic's keywords.
    </p>
  );
}

/** The file holds every weight, so it takes the place of this run's files. */
function rerunCard(save: HTMLElement, file: string) {
  const command = `${bareCommand()} -k ${model.topics.length} --weights ${file} -o steered${roundSuffix()}`;
  return (
    <Card
      title="2. Run again"
      hint="Save the file in the folder where you ran topicle, and give this command there."
    >
      <p>{save}</p>
      {model.summary.edits.length > 0 && (
        <Notice>The new run starts afresh, without this one's edits.</Notice>
      )}
      <Command text={command} />
    </Card>
  );
}

function strikeCard(chips: HTMLElement[][]) {
  return (
    <Card
      title="Strike out keywords"
      hint="Click a word that says nothing about the subject. Click it again to bring it back."
    >
      <Grid kind="choices" heads={["Topic", "Keywords"]}>
        {model.topics.map((topic) => (
          <tr>
            <td>
              <TopicLink topic={topic} />
            </td>
            <td>
              <div class="chips" data-roving>
                {chips[topic.place]}
              </div>
            </td>
          </tr>
        ))}
      </Grid>
    </Card>
  );
}

function steeringView(): View {
  const [file, table] = [`weights${roundSuffix()}.csv`, <div />];
  const rows = () => weightedTerms().map((term) => [term, weightOf(term)]);
  const isKept = ([term, weight]: (string | number)[]) =>
    weight !== 1 || !changes.has(String(term));
  const save = (
    <button
      id="download-weights"
      class="primary"
      onclick={() => downloadCsv(file, [["keyword", "weight"], ...rows().filter(isKept)])}
    >
      Download {file}
    </button>
  );
  const chips = model.topics.map(({ keywords }) =>
    keywords.map(({ term }) => (
      <button class="chip" value={term} onclick={() => strike(term)}>
        <Own text={term} />
      </button>
    )),
  );
  function markChips() {
    save.toggleAttribute("disabled", !changes.size);
    for (const chip of chips.flat() as HTMLButtonElement[])
      chip.setAttribute("aria-pressed", String(changes.get(chip.value) === 0));
  }
  function refresh() {
    fill(table, weightTable(markChips));
    markChips();
  }
  function strike(term: string) {
    toggleStrike(term);
    refresh();
  }
  refresh();
  const content = [
    <Heading title="Steering">
      Tell topicle which words matter, and run it again. The usual weight is 1; 3 makes a word count
      for more, and 0 removes it.
    </Heading>,
    <div class="pair">
      <Card title="1. Set weights">
        {weightForm(refresh)}
        {table}
      </Card>
      {rerunCard(save, file)}
    </div>,
    strikeCard(chips),
  ];
  return { title: "Steering", content };
}

export function addSteering() {
  hooks.routes.push({ path: "steering", show: steeringView, tab: () => ["Steering", changeCount] });
  hooks.keyword = {
    head: "Your weight",
    hint: () => (
      <span class="unprinted">
        Weight one or strike it out, to <a href={addressOf("steering")}>steer a new run</a>.
      </span>
    ),
    controls: ({ term }, row) => weightControls(term, row),
  };
}
