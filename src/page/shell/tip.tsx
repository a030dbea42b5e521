// The tooltip of any element with the attribute data-tip, under the pointer or the keyboard's focus.
import { clamp } from "../model/helpers";
import { h } from "../ui/dom";
import { languageOf } from "../ui/language";

const tip = <div class="tip" hidden aria-hidden="true" />;

/** The text's first line is its title. */
export function showTip(text: string | null | undefined, x = 0, y = 0) {
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  tip.lang = languageOf(text) ?? "en";
  const isBelow = y + 18 + tip.offsetHeight < innerHeight;
  tip.style.left = `${clamp(x + 14, 4, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${isBelow ? y + 18 : y - 24 - tip.offsetHeight}px`;
}

export const hideTip = () => showTip(null);

const tipOf = (target: EventTarget | null) =>
  target instanceof Element ? target.closest("[data-tip]")?.getAttribute("data-tip") : null;

export function listenForTips() {
  document.body.append(tip);
  addEventListener("pointermove", ({ target, clientX, clientY, pointerType }) => {
    if (pointerType !== "touch") showTip(tipOf(target), clientX, clientY);
  });
  addEventListener("keyup", ({ key }) => {
    const focused = document.activeElement;
    const box = focused?.getBoundingClientRect();
    if (box && /^(Tab|Arrow|Home|End)/.test(key)) showTip(tipOf(focused), box.x, box.bottom - 14);
    else hideTip();
  });
}
