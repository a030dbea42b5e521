// The view in which the reader weights keywords for the next run.
import { model } from "../model/model";
import { addressOf } from "../shell/address";
import { hooks, View } from "../shell/hooks";
import { Child, fill, h } from "../ui/dom";
import { TopicLink } from "../ui/links";
import { Card, Grid, Heading, numberCell, Own } from "../ui/parts";
import { changeCount, changes, setWeight, toggleStrike, WEIGHT_LIMITS } from "./weights";
import { weightControls, weightedTerms, weightInForce } from "./weights";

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

function steeringView(rerunCard: () => Child): View {
  const table = <div />;
  const chips = model.topics.map(({ keywords }) =>
    keywords.map(({ term }) => (
      <button class="chip" value={term} onclick={() => strike(term)}>
        <Own text={term} />
      </button>
    )),
  );
  function markChips() {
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
      {rerunCard()}
    </div>,
    strikeCard(chips),
  ];
  return { title: "Steering", content };
}

/** `rerunCard` gives the way to run again, which a report and the app each have their own of. */
export function addSteering(rerunCard: () => Child) {
  hooks.routes.push({
    path: "steering",
    show: () => steeringView(rerunCard),
    tab: () => ["Steering", changeCount],
  });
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
