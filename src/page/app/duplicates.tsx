// Records that may cite one work, side by side, for the user to settle.
import { model } from "../model/model";
import type { Query } from "../model/select";
import { amended, currentAddress } from "../shell/address";
import { hooks, View } from "../shell/hooks";
import { h } from "../ui/dom";
import { counted, fieldName } from "../ui/format";
import { shortened } from "../ui/highlight";
import { Card, Grid, Heading } from "../ui/parts";
import { edit } from "./edits";
import { withoutInputFolder } from "./engine";
import { viewQuestion } from "./session";

const PAIRS_AT_ONCE = 20;
const FIELDS = "title authors year journal volume issue pages doi pmid source text".split(" ");

const VERDICTS = { same: "the same work; the right one is left out", different: "different works" };

type Side = Record<string, string | null>;

interface Pair {
  pair: number;
  status: "doubtful" | keyof typeof VERDICTS;
  kept: Side;
  copy: Side;
}

function fieldRow(name: string, sides: Side[]) {
  const values = sides.map((side) => side[name] ?? "");
  const shown = (value: string) =>
    shortened(name === "source" ? withoutInputFolder(value) : value, 300);
  return (
    values.some(Boolean) && (
      <tr
        class={
          values[0].toLowerCase() !== values[1].toLowerCase() && name !== "source" && "differs"
        }
      >
        <td class="muted">{/^(doi|pmid)$/.test(name) ? name.toUpperCase() : fieldName(name)}</td>
        {values.map((value) => (
          <td dir="auto">{shown(value)}</td>
        ))}
      </tr>
    )
  );
}

function pairCard({ pair, status, kept, copy }: Pair) {
  const button = (verdict: string, words: string) => (
    <button
      id={`${verdict}-${pair}`}
      disabled={status === verdict}
      onclick={() => edit([verdict, pair])}
    >
      {words}
    </button>
  );
  return (
    <Card
      id={`pair-${pair}`}
      title={status === "doubtful" ? `Pair ${pair}` : `Pair ${pair}: ${VERDICTS[status]}`}
      tools={[button("same", "The same work"), button("different", "Different works")]}
    >
      <Grid kind={`doubts ${status}`} heads={["", "Stays either way", "Its possible copy"]}>
        {FIELDS.map((name) => fieldRow(name, [kept, copy]))}
      </Grid>
    </Card>
  );
}

async function duplicatesView(query: Query): Promise<View> {
  const offset = Number(query.after) || 0;
  const answer = await viewQuestion({ duplicates: true, offset, top: PAIRS_AT_ONCE });
  const { pairs, total }: { pairs: Pair[]; total: number } = await answer.json();
  const link = (words: string, after: number) =>
    after >= 0 &&
    after < total && (
      <a class="button" href={amended({ after: String(after) })} onclick={() => scrollTo(0, 0)}>
        {words}
      </a>
    );
  const content = [
    <Heading title={`${counted(total, "pair")} that may be duplicates`}>
      Certain copies are left out already. These were too close to call, so both records count until
      you say that they are the same work. What differs is marked.
    </Heading>,
    pairs.map(pairCard),
    <div class="tools">
      {link("← Earlier pairs", offset - PAIRS_AT_ONCE)}
      {link("Later pairs →", offset + PAIRS_AT_ONCE)}
    </div>,
  ];
  return { title: "Duplicates", content };
}

/** It is there while any record is in doubt, or the reader is at it. */
function tab() {
  const open = (model.summary.sources ?? []).reduce((sum, { doubtful }) => sum + doubtful, 0);
  const isWanted = open > 0 || currentAddress().path === "duplicates";
  return isWanted && ["Duplicates", <span class="count">{open || ""}</span>];
}

export function addDuplicates() {
  hooks.routes.push({ path: "duplicates", show: duplicatesView, tab });
}
