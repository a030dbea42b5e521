// Text in drawings, which SVG neither wraps nor cuts by itself.
import { Attributes, h } from "../ui/dom";
import { languageOf } from "../ui/language";

export const FONT = "Arial, Helvetica, sans-serif";

const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export function widthOf(text: string, size: number, isBold = false) {
  const font = `${isBold ? "bold " : ""}${size}px ${FONT}`;
  if (pen.font !== font) pen.font = font;
  return pen.measureText(text).width;
}

/** Ends the text with an ellipsis if it is too wide. */
export function fitted(text: string, width: number, size: number, isBold = false) {
  if (widthOf(text, size, isBold) <= width) return text;
  const characters = Array.from(text).slice(0, Math.ceil((4 * width) / size));
  while (characters.length && widthOf(`${characters.join("")}…`, size, isBold) > width)
    characters.pop();
  return characters.length ? `${characters.join("").replace(/[\s,]+$/, "")}…` : "";
}

/** Breaks after spaces, hyphens and Chinese or Japanese characters. A long word sticks out. */
export function wrapped(text: string, width: number, size: number) {
  const lines = [""];
  for (const word of text.split(/(?<=[ /\u3040-\u9fff-])/)) {
    const longer = lines[lines.length - 1] + word;
    if (longer === word || widthOf(longer.trim(), size) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => line.trim());
}

interface LinesProperties extends Attributes {
  lines: string[];
  x: number;
  /** The first line's baseline. */
  y: number;
  size: number;
}

export const LEADING = 1.2;

export function Lines({ lines, x, y, size, children: _, ...attributes }: LinesProperties) {
  return (
    <text y={y} font-size={size} lang={languageOf(lines.join(" "))} {...attributes}>
      {lines.map((line, i) => (
        <tspan x={x} y={y + i * LEADING * size}>
          {line}
        </tspan>
      ))}
    </text>
  );
}
