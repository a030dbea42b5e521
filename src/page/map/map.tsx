// The map on the screen: dots on a canvas, under labels that are links.
import { Printed, SaveButtons } from "../figures/save";
import { FONT } from "../figures/text";
import type { Passage } from "../model/entries";
import { model, Topic } from "../model/model";
import { titleOf } from "../model/records";
import type { Memory } from "../shell/memory";
import { hideTip, showTip } from "../shell/tip";
import { fill, h, onResize } from "../ui/dom";
import { grouped, numberedName } from "../ui/format";
import { shortened } from "../ui/highlight";
import { documentAddress } from "../ui/links";
import { mapDrawing, mapFigure } from "./figure";
import { followGestures, Movable, pointIn } from "./gestures";
import { drawLabels } from "./labels";
import { Dot, layOut, MOST_DOTS } from "./layout";
import { dotAt, layersOf, moved, Scene, WHOLE_MAP } from "./scene";

export function mapKey() {
  const all = model.summary.counts.passages;
  const sample = ` A sample of about ${grouped(MOST_DOTS)}.`;
  return `Each dot is a ${model.unit}, and near means similar.${all > MOST_DOTS ? sample : ""}`;
}

async function describe({ document, place, topic }: Passage) {
  const [record] = await model.source.records([document.number]);
  const start = record.title && document.length === 1 ? "" : (record.texts[place] ?? "");
  return [titleOf(record), shortened(start, 160), numberedName(topic)].filter(Boolean).join("\n");
}

interface MapOptions extends Partial<Pick<Scene, "colouring" | "theme">> {
  /** These stand out. */
  chosen?: Passage[];
  /** With one, the reader can move the map. */
  memory?: Memory;
}

export class DocumentMap implements Movable {
  private readonly canvas = (<canvas />) as HTMLCanvasElement;
  private readonly labels = (<svg class="labels" font-family={FONT} aria-hidden="true" />);
  readonly element = (
    <div class="map unprinted" aria-busy="true">
      {this.canvas}
      {this.labels}
    </div>
  );
  private readonly scene: Scene;
  /** Those that the view's filters select. */
  private chosen: Dot[] | undefined;
  private pointedTopic: Topic | undefined;
  private pointedDot: Dot | undefined;
  private frame = 0;
  /** Gives the number of dots that stand out. */
  readonly ready: Promise<number>;

  private readonly memory: Memory | undefined;

  constructor({ chosen, colouring = "", theme, memory }: MapOptions = {}) {
    this.memory = memory;
    const camera = memory?.camera ?? WHOLE_MAP;
    this.scene = { dots: [], lit: undefined, colouring, theme, camera, width: 0, height: 0 };
    this.ready = layOut().then((layout) => {
      this.scene.dots = layout.dots;
      this.scene.lit = this.chosen = chosen && layout.dotsOf(chosen);
      this.listen();
      return (this.chosen ?? layout.dots).length;
    });
    if (memory) this.addControls();
  }

  private listen() {
    onResize(this.element, (width, height) => {
      Object.assign(this.scene, { width, height });
      this.draw();
      this.element.removeAttribute("aria-busy");
    });
    this.element.addEventListener("pointermove", (event) => this.onPointerMove(event));
    this.element.addEventListener("pointerleave", () => {
      this.pointedDot = undefined;
      this.pointAt(undefined);
    });
    this.canvas.addEventListener("click", (event) => {
      const passage = this.dotUnder(event)?.passage;
      if (passage) location.hash = documentAddress(passage.document, passage);
    });
  }

  private addControls() {
    const middle = () => [this.scene.width / 2, this.scene.height / 2];
    this.element.tabIndex = 0;
    this.element.id = "map";
    this.element.setAttribute("role", "application");
    this.element.setAttribute("aria-label", "The map. Plus and minus zoom, arrows move, 0 resets.");
    this.element.append(
      <div class="zoom">
        <button aria-label="Zoom in" onclick={() => this.move(1.5, middle())}>
          +
        </button>
        <button aria-label="Zoom out" onclick={() => this.move(1 / 1.5, middle())}>
          −
        </button>
        <button id="reset-map" onclick={() => this.reset()}>
          Reset
        </button>
      </div>,
    );
    followGestures(this.element, this);
  }

  private dotUnder(event: MouseEvent) {
    const [x, y] = pointIn(this.element, event);
    return event.target === this.canvas ? dotAt(this.scene, x, y, 12) : undefined;
  }

  private async onPointerMove(event: PointerEvent) {
    if (event.pointerType === "touch" || event.buttons) return;
    const label = (event.target as Element).closest("[data-topic]");
    this.pointAt(model.topic(label?.getAttribute("data-topic") ?? undefined));
    const dot = this.dotUnder(event);
    if (dot === this.pointedDot) return;
    this.pointedDot = dot;
    this.canvas.dataset.tip = "";
    this.canvas.classList.toggle("on-dot", !!dot);
    const tip = dot && (await describe(dot.passage));
    if (!tip || dot !== this.pointedDot || !this.element.isConnected) return;
    this.canvas.dataset.tip = tip;
    showTip(tip, event.clientX, event.clientY);
  }

  private light(topic: Topic | undefined) {
    const isOwn = (dot: Dot) => dot.passage.topic === topic;
    this.pointedTopic = topic;
    this.scene.lit = topic ? (this.chosen ?? this.scene.dots).filter(isOwn) : this.chosen;
  }

  /** Greys all but that topic, until the pointer or the map moves on. */
  pointAt(topic: Topic | undefined) {
    if (topic === this.pointedTopic) return;
    this.light(topic);
    this.drawDots();
  }

  move(factor: number, about: number[], by?: number[]) {
    if (this.scene.width) this.look(moved(this.scene, factor, about, by));
  }

  reset() {
    this.look(WHOLE_MAP);
  }

  private look(camera: Scene["camera"]) {
    this.scene.camera = camera;
    if (this.memory) this.memory.camera = camera;
    this.light(undefined);
    hideTip();
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  private drawDots() {
    const sharpness = devicePixelRatio;
    this.canvas.width = sharpness * this.scene.width;
    this.canvas.height = sharpness * this.scene.height;
    const pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.scale(sharpness, sharpness);
    for (const { opacity, radius, dots } of layersOf(this.scene)) {
      pen.globalAlpha = opacity;
      for (const dot of dots) {
        pen.fillStyle = dot.fill;
        pen.beginPath();
        pen.arc(dot.x, dot.y, radius, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  }

  /** The keyboard reaches the topics through the list beside the map, not through its labels. */
  private draw() {
    this.drawDots();
    fill(this.labels, drawLabels(this.scene));
    for (const link of this.labels.querySelectorAll("a")) link.tabIndex = -1;
    this.element.dataset.zoom = this.scene.camera.zoom.toFixed(2);
  }

  /** `key` says what the map shows. */
  saveButtons(key: string) {
    const draw = () => this.ready.then(() => mapFigure({ ...this.scene, lit: this.chosen }, key));
    return <SaveButtons name="map" title={`Map of the ${model.unit}s`} draw={draw} />;
  }

  printed() {
    return <Printed title="Map" draw={() => [mapDrawing({ ...this.scene, lit: this.chosen })]} />;
  }
}
