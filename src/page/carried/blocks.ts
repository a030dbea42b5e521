// The compressed blocks that a report carries in its script elements.
import { lazy } from "../model/helpers";
import { DocumentRecord, unpackRecords } from "../model/records";

declare const DecompressionStream: new (format: "deflate") => TransformStream<Uint8Array>;

const scripts = (kind: string) => [
  ...document.querySelectorAll<HTMLElement>(`[data-block=${kind}]`),
];

function inflate(script: HTMLElement) {
  const binary = atob(script.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  writer.write(bytes);
  writer.close();
  return new Response(stream.readable).arrayBuffer();
}

export async function carriedEntries() {
  const parts = await Promise.all(scripts("entries").map(inflate));
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** Each is inflated when first needed. `first` is the number of its first document. */
const recordBlocks = lazy(() =>
  scripts("records").map((script) => ({
    first: Number(script.dataset.first),
    read: lazy(async () => unpackRecords(new TextDecoder().decode(await inflate(script)))),
  })),
);

/** The last of the items whose key is not above `wanted`. */
function lastUpTo<T>(items: T[], key: (item: T) => number, wanted: number) {
  let [low, high] = [0, items.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= wanted) low = middle;
    else high = middle;
  }
  return items[low];
}

export async function carriedRecord(number: number): Promise<DocumentRecord> {
  const records = await lastUpTo(recordBlocks(), (block) => block.first, number).read();
  return lastUpTo(records, (record) => record.number, number);
}

export const allCarriedRecords = lazy(async () =>
  (await Promise.all(recordBlocks().map((block) => block.read()))).flat(),
);
