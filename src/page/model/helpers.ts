// Small functions on numbers and lists.

/** Puts off a piece of work until it is first needed. */
export function lazy<T>(make: () => T) {
  let made: [T] | undefined;
  return () => (made ??= [make()])[0];
}

export const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

/** Unlike Math.max(...numbers), it takes a list of any length. */
export const largest = (numbers: number[], least = 0) =>
  numbers.reduce((a, b) => Math.max(a, b), least);

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(high, value));

export const last = <T>(items: T[]) => items[items.length - 1];

/** A sorted copy, the least key first. */
export const sortedBy = <T>(items: readonly T[], key: (item: T) => number) =>
  items
    .map((item) => ({ item, key: key(item) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);

export function chunks<T>(items: T[], most: number) {
  const size = Math.ceil(items.length / Math.ceil(items.length / most));
  const count = items.length && Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** The least round number that is not below `least`. `steps` are its possible first digits. */
export function roundUp(least: number, steps = [1, 2, 3, 4, 5, 6, 8]) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * (steps.find((step) => step * power >= least) ?? 10);
}
