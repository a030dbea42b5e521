// The one way to the engine. src/app/calls.c is the other end of these calls.
import type { Contrast } from "./contrast";

export type Options = Record<string, unknown>;

export interface Remade {
  /** The name of the folder that holds the new topics. */
  results: string;
  contrast?: Contrast;
}

/** What each call answers. */
interface Answers {
  list: { home: string; results: { name: string; saved: number }[] };
  batch: { batch: number };
  pubmed: unknown;
  /** `sample` has the first records, as JSON Lines. */
  read: { records: number; sample: string };
  cluster: { results: string };
  state: { state: string };
  edit: { edit: { done?: string; undone?: string; topics: { topic: number }[] } };
  rerun: Remade;
  revert: Remade;
  update: Remade;
  watch: { stage?: string; done?: number };
}

export type Call = keyof Answers;
export type Answer<Name extends Call> = Answers[Name] & { notes: string[] };

export const [STALE, CANCELLED] = [409, 410];

export class EngineError extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

export const hasStatus = (error: unknown, status: number) =>
  error instanceof EngineError && error.status === status;

/** The user knows a file by its own name, and not by the folder that the app keeps it in. */
export const withoutInputFolder = (text: string) =>
  text.replace(/(?:^|(?<= ))\S*topicle-inputs\/\d+(\/)?/g, (_, slash) =>
    slash ? "" : "the files",
  );

async function send(address: string, request: RequestInit) {
  const response = await fetch(address, request).catch(() => {
    throw request.signal?.aborted
      ? new EngineError("cancelled", CANCELLED)
      : new EngineError("the app has stopped; all that was done is saved, so start it again");
  });
  if (!response.ok)
    throw new EngineError(withoutInputFolder(await response.text()), response.status);
  return response;
}

const post = (name: string, body: Options) =>
  send(name, { method: "POST", body: JSON.stringify(body) });

export async function call<Name extends Call>(name: Name, body: Options = {}) {
  return (await (await post(name, body)).json()) as Answer<Name>;
}

/** `request` is a question of topicle_job_request. */
export const ask = (results: string, request: Options) => post("ask", { results, request });

export const sendFile = (batch: number, name: string, file: Blob, signal: AbortSignal) =>
  send(`file?${new URLSearchParams({ batch: String(batch), name })}`, {
    method: "PUT",
    body: file,
    signal,
  });
