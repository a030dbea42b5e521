// Each theme has a stretch of the colour wheel, as wide as its topics need. Within it, topics that
// are alike lie side by side on the map, so they get the colours that differ most. The colours are
// spaced in Oklab, and their lightness suits both a white and a dark page.
import { clamp, sum } from "./helpers";
import type { Colour, Theme, Topic } from "./model";

type Oklab = [number, number, number];

const BLUE = 250; // degrees: the middle of the largest theme
const THEME_GAP = 1; // in topics
const LIGHTNESSES = [0.67, 0.55, 0.79];
const CHROMA = 0.13;
const MOST_SWAPPED = 60; // topics

/** Björn Ottosson's conversion from Oklab to linear sRGB. */
function linearRgb([lightness, a, b]: Oklab) {
  const l = (lightness + 0.39633778 * a + 0.21580376 * b) ** 3;
  const m = (lightness - 0.10556135 * a - 0.06385417 * b) ** 3;
  const s = (lightness - 0.08948418 * a - 1.29148555 * b) ** 3;
  return [
    4.07674166 * l - 3.30771159 * m + 0.23096993 * s,
    -1.268438 * l + 2.6097574 * m - 0.3413194 * s,
    -0.00419609 * l - 0.70341861 * m + 1.7076147 * s,
  ];
}

/** As vivid as a screen can show, up to CHROMA. Yellows are lightened, since dark ones are muddy. */
function oklab(lightness: number, hue: number, chroma = CHROMA): Oklab {
  const angle = (hue * Math.PI) / 180;
  const lift = 0.05 * Math.max(0, Math.cos(angle - 1.7));
  const colour: Oklab = [lightness + lift, chroma * Math.cos(angle), chroma * Math.sin(angle)];
  const fits = linearRgb(colour).every((part) => part >= 0 && part <= 1);
  return fits || chroma <= 0 ? colour : oklab(lightness, hue, chroma - 0.005);
}

function colourOf(colour: Oklab): Colour {
  const [red, green, blue] = linearRgb(colour).map((part) => clamp(part, 0, 1));
  const digits = [red, green, blue]
    .map((part) => (part > 0.0031308 ? 1.055 * part ** (1 / 2.4) - 0.055 : 12.92 * part))
    .map((part) => (256 + Math.round(255 * part)).toString(16).slice(1));
  const isLight = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18;
  return { fill: `#${digits.join("")}`, ink: isLight ? "#000" : "#fff" };
}

/** Swaps colours within the theme for as long as that sets neighbours further apart. */
function setApart(topics: Topic[], colours: Oklab[]) {
  const clash = ({ place, nearest }: Topic) =>
    sum(
      nearest.slice(0, 6).map((other, rank) => {
        const [own, theirs] = [colours[place], colours[other]];
        return 1 / (rank + 1) / sum(own.map((part, i) => (part - theirs[i]) ** 2 + 1e-4));
      }),
    );
  const swap = (a: Topic, b: Topic) =>
    ([colours[a.place], colours[b.place]] = [colours[b.place], colours[a.place]]);
  for (let round = 0; round < 3; round++) {
    for (const [i, a] of topics.entries()) {
      for (const b of topics.slice(0, i)) {
        const before = clash(a) + clash(b);
        swap(a, b);
        if (clash(a) + clash(b) >= before) swap(a, b);
      }
    }
  }
}

export function colourTopics(themes: Theme[]) {
  const step = 360 / sum(themes.map((theme) => theme.topics.length + THEME_GAP));
  const colours: Oklab[] = [];
  let hue = BLUE - (step * (themes[0].topics.length + 1)) / 2;
  for (const theme of themes) {
    theme.colour = colourOf(oklab(0.62, hue + (step * (theme.topics.length + 1)) / 2));
    for (const [i, { place }] of theme.topics.entries())
      colours[place] = oklab(LIGHTNESSES[i % LIGHTNESSES.length], (hue += step));
    hue += step * THEME_GAP;
  }
  for (const { topics } of themes) {
    setApart(topics.slice(0, MOST_SWAPPED), colours);
    for (const topic of topics) topic.colour = colourOf(colours[topic.place]);
  }
}

/** From 0 to 1: a scale from violet to yellow that grows steadily lighter. */
export const gradientAt = (part: number) =>
  colourOf(oklab(0.42 + 0.4 * part, 300 - 205 * part)).fill;
