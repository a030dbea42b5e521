// Saves a drawing as SVG or PNG, and puts it on the printed page.
import { fill, h } from "../ui/dom";
import { download } from "../ui/download";
import type { Drawing } from "./drawing";
import { FONT } from "./text";

const MARGIN = 6;
const PIXELS_AN_INCH = 96;
const DOTS_AN_INCH = 600;
const MOST_DOTS = 60e6; // what browsers allow a canvas, with room to spare
const LONGEST_SIDE = 16000;

/** A PNG's pHYs chunk for 600 dots an inch, with its length and its checksum. */
const RESOLUTION = "00000009 70485973 00005c46 00005c46 01 14944341";
const PNG_HEADER_BYTES = 33;

/** The drawing on white, without its links and tooltips. */
function sheet({ width, height, content }: Drawing, title: string) {
  const [wide, high] = [width, height].map((length) => Math.ceil(length) + 2 * MARGIN);
  const svg = (
    <svg width={wide} height={high} viewBox={`0 0 ${wide} ${high}`} font-family={FONT} role="img">
      <title>{title}</title>
      <rect width={wide} height={high} fill="#fff" />
      <g transform={`translate(${MARGIN} ${MARGIN})`}>{content}</g>
    </svg>
  );
  for (const target of svg.querySelectorAll(".target")) target.remove();
  for (const link of svg.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  for (const part of svg.querySelectorAll("[class]")) part.removeAttribute("class");
  return { svg, width: wide, height: high };
}

/** XML has no way to write most control characters. */
const markupOf = (svg: Element) =>
  new XMLSerializer().serializeToString(svg).replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");

async function pngOf({ svg, width, height }: ReturnType<typeof sheet>) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markupOf(svg))}`;
  await image.decode();
  const wanted = DOTS_AN_INCH / PIXELS_AN_INCH;
  const scale = Math.min(
    wanted,
    Math.sqrt(MOST_DOTS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  );
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: width * scale, height: height * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob>((resolve) => canvas.toBlob(resolve as BlobCallback));
  if (scale < wanted) return png;
  const chunk = Uint8Array.from(RESOLUTION.match(/\w\w/g) ?? [], (byte) => parseInt(byte, 16));
  const parts = [png.slice(0, PNG_HEADER_BYTES), chunk, png.slice(PNG_HEADER_BYTES)];
  return new Blob(parts, { type: png.type });
}

interface SaveProperties {
  /** The file's, without its ending. */
  name: string;
  title: string;
  draw: () => Drawing | Promise<Drawing>;
}

export function SaveButtons({ name, title, draw }: SaveProperties) {
  const save = async (format: string) => {
    const own = sheet(await draw(), title);
    const svg = () => new Blob([markupOf(own.svg)], { type: "image/svg+xml" });
    download(`${name}.${format}`, format === "png" ? await pngOf(own) : svg());
  };
  return (
    <span class="save" role="group" aria-label={`Save the figure: ${title}`} data-roving>
      {["svg", "png"].map((format) => (
        <button id={`${name}-${format}`} data-tip="Save this figure" onclick={() => save(format)}>
          {format.toUpperCase()}
        </button>
      ))}
    </span>
  );
}

const printers = new WeakMap<Element, () => void>();

addEventListener("beforeprint", () => {
  for (const holder of document.querySelectorAll(".printed")) printers.get(holder)?.();
});

/** Drawings that stand, on paper, for an element of class "unprinted". No page cuts through one. */
export function Printed({ title, draw }: { title: string; draw: () => Drawing[] }) {
  const holder = <div class="printed" />;
  const sheets = () => draw().map((drawing) => sheet(drawing, title).svg);
  printers.set(holder, () => fill(holder, sheets()));
  return holder;
}
