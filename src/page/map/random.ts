/** The same numbers from 0 to 1 every time, so that the map never changes. */
export function randomNumbers() {
  const state = Int32Array.of(0x2545f491);
  return () => {
    state[0] = Math.imul(state[0], 1664525) + 1013904223;
    return (state[0] >>> 8) / 2 ** 24;
  };
}

export type Random = ReturnType<typeof randomNumbers>;
