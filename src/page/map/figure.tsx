// The map for paper.
import { caption, Drawing, legend, MUTED, PAGE_WIDTH, shifted, stacked } from "../figures/drawing";
import { Lines } from "../figures/text";
import { gradientAt } from "../model/colours";
import { model } from "../model/model";
import { h } from "../ui/dom";
import { drawLabels } from "./labels";
import { layersOf, Scene, yearRange } from "./scene";

export function mapDrawing(shown: Scene): Drawing {
  const scene = { ...shown, width: PAGE_WIDTH, height: 500 };
  const layers = layersOf(scene).map(({ opacity, radius, dots }) => (
    <g fill-opacity={opacity}>
      {dots.map(({ x, y, fill }) => (
        <circle cx={x} cy={y} r={radius} fill={fill} />
      ))}
    </g>
  ));
  return { width: scene.width, height: scene.height, content: [layers, drawLabels(scene)] };
}

export function yearKey(): Drawing {
  const [first, end] = yearRange();
  const content = (
    <g transform={shifted(0, 8)} font-size={11} {...MUTED}>
      <text y={9}>{first}</text>
      {Array.from({ length: 30 }, (_, i) => (
        <rect x={30 + 5 * i} width={5.5} height={10} fill={gradientAt(i / 29)} />
      ))}
      <text x={186} y={9}>
        {end}
      </text>
    </g>
  );
  return { width: 215, height: 22, content };
}

function themeKey(): Drawing {
  const content = model.themes.map(({ name, colour }, i) => [
    <circle cx={9} cy={14 + 15 * i} r={5} fill={colour.fill} />,
    <Lines lines={[name]} x={23} y={17.5 + 15 * i} size={10} font-weight="bold" {...MUTED} />,
  ]);
  return { width: PAGE_WIDTH, height: 6 + 15 * model.themes.length, content };
}

export function mapFigure(scene: Scene, key: string) {
  const scale = scene.colouring === "year" ? yearKey() : themeKey();
  const keys = [...(scene.colouring ? [scale] : []), legend(model.themes), caption(key)];
  return stacked(mapDrawing(scene), ...keys);
}
