// The results that are open. Every request names the state of the model that the page shows, so
// that a change made in another tab, or by `topicle edit`, is neither mixed in nor overwritten.
import type { Facts } from "../model/facts";
import { model, openModel } from "../model/model";
import { unpackRecords } from "../model/records";
import type { Hits, Search, Source } from "../model/source";
import { markerFor } from "../search/marker";
import { render, start } from "../shell/frame";
import { ask, call, hasStatus, Options, STALE } from "./engine";
import { complain, tell } from "./messages";

/** `results` is their folder's name, and `state` that of topicle_model_state. */
export const session = { results: "", state: "" };

/** These are called when another run's model is shown, in which a number may mean another document. */
export const onNewRun = new Set<() => void>();

/** The change that is under way. */
let changing: Promise<unknown> | undefined;

/** Takes up the model as it is now. The view follows, but is not waited for: it may never end, if the
 * model changes again. */
export async function refresh() {
  await openModel(source);
  render();
}

const catchUp = () =>
  change(async () => {
    await refresh();
    tell("The topics were changed elsewhere. This is how they are now.");
  });

async function explain(error: unknown) {
  if (!hasStatus(error, STALE)) throw error;
  await refresh();
  complain("Nothing was done, since the topics had been changed elsewhere. Look, and try again.");
}

/** Runs one change at a time, and reports its failure. */
export async function change(work: () => Promise<unknown>) {
  if (changing) return;
  document.body.classList.add("changing");
  await (changing = work().catch(explain).catch(complain));
  document.body.classList.remove("changing");
  changing = undefined;
}

export const question = (request: Options) =>
  ask(session.results, { ...request, state: session.state });

/** A view whose model is gone is about to be drawn anew, so it gets no answer and no error. */
export async function viewQuestion(request: Options) {
  const { state } = session;
  try {
    return await question(request);
  } catch (error) {
    if (!hasStatus(error, STALE)) throw error;
    await changing;
    if (state === session.state) catchUp();
    return new Promise<never>(() => {});
  }
}

async function search({ q, like }: Search): Promise<Hits> {
  const answer = await viewQuestion({ page: "hits", search: q || null, documents: like });
  const lines = (await answer.text()).split("\n").slice(0, -1);
  const hits = lines.map((line) => {
    const [document, place] = line.split(" ").map(Number);
    return { document, place };
  });
  return { hits, marker: markerFor(q) };
}

const runOf = ({ summary }: Facts) => `${summary.counts.records} ${summary.command}`;

const source: Source = {
  async facts() {
    const { results } = session;
    const { state } = await call("state", { results });
    try {
      const facts = await (await ask(results, { page: "facts", state })).json();
      session.state = state;
      if (model && runOf(facts) !== runOf(model.facts)) onNewRun.forEach((own) => own());
      return facts;
    } catch (error) {
      if (hasStatus(error, STALE)) return source.facts();
      throw error;
    }
  },
  entries: async () =>
    new Uint8Array(await (await viewQuestion({ page: "entries" })).arrayBuffer()),
  records: async (documents) =>
    unpackRecords(await (await viewQuestion({ page: "records", documents })).text()),
  search,
};

async function checkState() {
  const { state } = await call("state", { results: session.results }).catch(() => session);
  if (state !== session.state) catchUp();
}

/** Draws the view at `address`, and keeps the results' name in the page's address. */
export async function openResults(results: string, address = location.hash) {
  session.results = results;
  const url = new URL(`?${new URLSearchParams({ results })}${address}`, location.href);
  if (url.href !== location.href) history.pushState(null, "", url);
  if (model) return refresh();
  await start(source);
  addEventListener("focus", checkState);
  // A model's first search reads all its text, which can happen while the reader types.
  document.getElementById("search")?.addEventListener("focus", () => {
    question({ page: "hits", search: "topicle" }).catch(() => {});
  });
  addEventListener("popstate", () => {
    if (new URLSearchParams(location.search).get("results") !== session.results) location.reload();
  });
}
