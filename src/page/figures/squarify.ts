// Bruls, Huizing and van Wijk's squarified treemap: strips of tiles, each as square as can be.
import { sortedBy, sum } from "../model/helpers";
import type { Box } from "./drawing";

interface Sized {
  size: number;
}

/** How many of the items, the largest first, make the next strip along a side of that length. */
function stripLength(areas: number[], side: number) {
  const worstRatio = (count: number) => {
    const square = (sum(areas.slice(0, count)) / side) ** 2;
    return Math.max(areas[0] / square, square / areas[count - 1]);
  };
  let count = 1;
  while (count < areas.length && worstRatio(count + 1) <= worstRatio(count)) count++;
  return count;
}

export function squarify<T extends Sized>(items: T[], box: Box): [T, Box][] {
  let { x, y, width, height } = box;
  const rest = sortedBy(items, ({ size }) => -size).filter(({ size }) => size > 0);
  const scale = (width * height) / sum(rest.map(({ size }) => size));
  const tiles: [T, Box][] = [];
  while (rest.length && width > 0 && height > 0) {
    const [areas, side] = [rest.map(({ size }) => size * scale), Math.min(width, height)];
    const strip = rest.splice(0, stripLength(areas, side));
    const [depth, isUpright] = [sum(areas.slice(0, strip.length)) / side, width >= height];
    let done = 0;
    for (const [i, item] of strip.entries()) {
      const length = areas[i] / depth;
      if (isUpright) tiles.push([item, { x, y: y + done, width: depth, height: length }]);
      else tiles.push([item, { x: x + done, y, width: length, height: depth }]);
      done += length;
    }
    if (isUpright) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return tiles;
}
