// Gathers documents from files or from PubMed, and shows what was read of them.
import { Child, fill, h } from "../ui/dom";
import { counted } from "../ui/format";
import { Card, Notice } from "../ui/parts";
import { Answer, call, CANCELLED, hasStatus, Options, withoutInputFolder } from "./engine";
import { addFile, droppedFiles, Files, pickedFiles, sendFiles } from "./files";
import { complain, hush, sentence, wordsOf } from "./messages";
import { Columns, SampleRecord, sampleTable, withoutOptions } from "./preview";
import { longCall } from "./progress";

const MOST_NAMED = 5;

/** Documents that are ready for a run. */
export interface Gathered {
  batch: number;
  options: Options;
  /** For their results' folder. */
  name: string;
}

const slug = (text: string) =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, 5).join("-").slice(0, 50) ||
  "topics";

export class Intake {
  readonly element: HTMLElement;
  private readonly preview = (<div id="preview" />);
  private batch: number | undefined;
  private files: Files = new Map();
  private columns = new Columns();

  /** `next` draws the controls that go on with what was read. */
  constructor(private readonly next: (gathered: Gathered) => Child) {
    this.element = (
      <div class="intake">
        <div class="pair">
          {this.fileCard()}
          {this.searchCard()}
        </div>
        {this.preview}
      </div>
    );
  }

  private picker(id: string, words: string, attributes: Record<string, boolean>) {
    const onchange = () => {
      this.take(pickedFiles(input.files));
      input.value = "";
    };
    const input = (
      <input type="file" id={id} hidden {...attributes} onchange={onchange} />
    ) as HTMLInputElement;
    return [<button onclick={() => input.click()}>{words}</button>, input];
  }

  private fileCard() {
    const ondrop = (event: DragEvent) => {
      zone.classList.remove("over");
      if (event.dataTransfer)
        droppedFiles(event.dataTransfer).then((own) => this.take(own), complain);
    };
    const zone: HTMLElement = (
      <div
        class="drop"
        ondragover={() => zone.classList.add("over")}
        ondragleave={() => zone.classList.remove("over")}
        ondrop={ondrop}
      >
        <p>Drop files or a folder here</p>
        <div class="tools">
          {this.picker("files", "Choose files", { multiple: true })}
          {this.picker("folder", "Choose a folder", { webkitdirectory: true })}
        </div>
      </div>
    );
    return (
      <Card
        title="Your files"
        hint="Exports from PubMed, Scopus, Web of Science or Zotero; Excel or CSV; text, Word or PDF. They stay on this computer."
      >
        {zone}
      </Card>
    );
  }

  private searchCard() {
    const query = (
      <textarea
        id="pubmed"
        required
        aria-label="PubMed search"
        placeholder="psoas abscess AND 2015:2025[dp]"
      />
    ) as HTMLTextAreaElement;
    const submit = (event: Event) => {
      event.preventDefault();
      this.download(query.value).catch(complain);
    };
    query.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
    });
    return (
      <Card
        title="A PubMed search"
        hint="Type it as you would at PubMed. The search is sent there, and all that it finds is downloaded."
      >
        <form class="pubmed" onsubmit={submit}>
          {query}
          <button>Download</button>
        </form>
      </Card>
    );
  }

  /** Gives what is added a name that nothing in the batch has yet. */
  private named(added: Files): Files {
    const all = new Map(this.files);
    for (const [path, file] of added) addFile(all, path, file);
    return new Map([...all].slice(this.files.size));
  }

  private async take(chosen: Files) {
    if (!chosen.size) return;
    const added = this.named(chosen);
    try {
      this.batch = await sendFiles(added, this.batch);
      await this.read(added);
    } catch (error) {
      this.clear();
      complain(error);
    }
  }

  private async download(query: string) {
    const added = this.named(new Map([[`${slug(query)}.xml.gz`, new File([], "")]]));
    const batch = (this.batch ??= (await call("batch")).batch);
    const [name] = added.keys();
    const { notes } = await longCall("Downloading from PubMed", "pubmed", { batch, query, name });
    await this.read(added, notes);
  }

  private clear() {
    this.batch = undefined;
    this.files = new Map();
    this.columns = new Columns();
    fill(this.preview, null);
  }

  private async read(added: Files = new Map(), remarks: string[] = []) {
    hush();
    this.files = new Map([...this.files, ...added]);
    try {
      const answer = await longCall("Reading", "read", {
        batch: this.batch,
        options: this.columns.options,
      });
      this.showRead({ ...answer, notes: [...remarks, ...answer.notes] });
    } catch (error) {
      if (hasStatus(error, CANCELLED)) return this.clear();
      this.columns.learnFromProblem(wordsOf(error));
      this.show("Not read yet", [
        <Notice>{withoutOptions(wordsOf(error))}</Notice>,
        this.columnControls(true),
      ]);
    }
    this.preview.scrollIntoView({ block: "nearest" });
  }

  private columnControls(isInDoubt: boolean) {
    const isTable = (name: string) =>
      /\.(csv|tsv|tab|xlsx?|ods|jsonl?|ndjson)(\.\w+)?$/i.test(name);
    const hasColumns = isInDoubt || [...this.files.keys()].some(isTable);
    return hasColumns && this.columns.controls(isInDoubt, () => this.read());
  }

  private showRead({ records, sample, notes }: Answer<"read">) {
    const lines = sample.split("\n").slice(0, -1);
    const first: SampleRecord[] = lines.map((line) => JSON.parse(line));
    this.columns.learnFromRecords(first);
    const name = slug(this.origin.replace(/\..*/, ""));
    const gathered = { batch: this.batch ?? 0, options: this.columns.options, name };
    this.show(`Read ${counted(records, "record")}`, [
      notes.map((note) => <Notice>{withoutOptions(sentence(withoutInputFolder(note)))}</Notice>),
      <div class="tools next">{records > 0 && this.next(gathered)}</div>,
      this.columnControls(false),
      sampleTable(first),
    ]);
  }

  /** What the user gave, in words. */
  private get origin() {
    const names = [...new Set([...this.files.keys()].map((path) => path.split("/")[0]))];
    return names.length > MOST_NAMED ? counted(this.files.size, "file") : names.join(", ");
  }

  private show(title: string, content: Child) {
    fill(
      this.preview,
      <Card
        title={title}
        hint={`From ${this.origin}. You can add more files or searches.`}
        tools={
          <button id="start-over" onclick={() => this.clear()}>
            Start over
          </button>
        }
      >
        {content}
      </Card>,
    );
  }
}

// A file that misses the place for it must not take the page's place.
for (const kind of ["dragover", "drop"])
  addEventListener(kind, (event) => {
    if ((event as DragEvent).dataTransfer?.types.includes("Files")) event.preventDefault();
  });
