// What was read of the user's files, and the choice of a table's columns.
import { h } from "../ui/dom";
import { shortened } from "../ui/highlight";
import { Grid, Menu } from "../ui/parts";
import type { Options } from "./engine";

const SHOWN_RECORDS = 4;

export type SampleRecord = Record<string, string>;

const otherFields = (record: SampleRecord) =>
  Object.entries(record).filter(([name]) => !["id", "title", "text"].includes(name));

export function sampleTable(records: SampleRecord[]) {
  const hasTitles = records.some(({ title }) => title);
  const hasFields = records.some((record) => otherFields(record).length);
  const field = ([name, value]: string[]) => <div>{`${name}: ${shortened(value, 30)}`}</div>;
  return (
    <Grid kind="sample" heads={[hasTitles && "Title", "Text", hasFields && "Other fields"]}>
      {records.slice(0, SHOWN_RECORDS).map((record) => (
        <tr>
          {hasTitles && (
            <td class="name" dir="auto">
              {shortened(record.title, 120)}
            </td>
          )}
          <td dir="auto">{shortened(record.text, 220)}</td>
          {hasFields && <td class="others muted">{otherFields(record).slice(0, 3).map(field)}</td>}
        </tr>
      ))}
    </Grid>
  );
}

/** The engine's advice names options, where the page has controls. */
export const withoutOptions = (text: string) =>
  text.replace(/with --(text|title)-field(, or give it twice to join them)?/g, "below");

/** Which columns hold the text and the title, where the user has said so. */
export class Columns {
  private readonly known = new Set<string>();
  private readonly texts = new Set<string>();
  private title = "";
  private isTitleInDoubt = false;

  get options(): Options {
    return { "text-field": [...this.texts], "title-field": this.title || null };
  }

  learnFromRecords(records: SampleRecord[]) {
    for (const [name] of records.flatMap(otherFields)) this.known.add(name);
  }

  /** A refusal to guess quotes the columns to choose from. */
  learnFromProblem(problem: string) {
    if (!/--(text|title)-field/.test(problem)) return;
    this.isTitleInDoubt ||= problem.includes("--title-field");
    for (const [, name] of problem.matchAll(/"(.+?)"(?=[,;. …]|$)/g)) this.known.add(name);
  }

  controls(isInDoubt: boolean, onChange: () => void) {
    const toggle = (name: string) => {
      if (!this.texts.delete(name)) this.texts.add(name);
      onChange();
    };
    const chooseTitle = (name: string) => {
      this.title = name;
      onChange();
    };
    const names = [...this.known];
    const titles = ["", ...names].map((name): [string, string] => [name, name || "Automatic"]);
    return (
      names.length > 0 && (
        <details class="columns" open={isInDoubt || this.texts.size > 0 || !!this.title}>
          <summary>Which columns hold the text?</summary>
          <div class="tools next">
            {names.map((name) => (
              <label>
                <input
                  type="checkbox"
                  value={name}
                  checked={this.texts.has(name)}
                  onchange={() => toggle(name)}
                />
                {name}
              </label>
            ))}
            {this.isTitleInDoubt && (
              <Menu label="Title" choices={titles} chosen={this.title} choose={chooseTitle} />
            )}
          </div>
          <p class="hint">Several are joined. With none ticked, topicle chooses.</p>
        </details>
      )
    );
  }
}
