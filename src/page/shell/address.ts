// Every view has an address after the "#", such as "topic/3?keyword=tau".
import type { Query } from "../model/select";

/** Empty values are left out. */
export function addressOf(path: string, query: Query = {}) {
  const pairs = Object.entries(query).filter((pair): pair is [string, string] => !!pair[1]);
  return `#${path}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

export function currentAddress(): { path: string; query: Query } {
  const [path, ...search] = location.hash.slice(1).split("?");
  const query = Object.fromEntries(new URLSearchParams(search.join("?")));
  return { path: path || "overview", query };
}

/** The address of this view with some of its query changed. */
export function amended(changes: Query) {
  const { path, query } = currentAddress();
  return addressOf(path, { ...query, ...changes });
}

export function amend(changes: Query) {
  location.hash = amended(changes);
}
