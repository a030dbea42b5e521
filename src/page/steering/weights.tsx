// The weights that the reader sets, on top of those in force, and the controls that set them.
import { model } from "../model/model";
import { keep, kept } from "../shell/memory";
import { h } from "../ui/dom";

/** By keyword, where it differs from this run's. */
export const changes = new Map(kept.weights);

/** The number of changes, for the tab. */
export const changeCount = <span class="count">{changes.size || ""}</span>;

export const weightInForce = (term: string) =>
  model.facts.weights.find((own) => own.term.toLowerCase() === term.toLowerCase())?.weight ?? 1;

export const weightOf = (term: string) => changes.get(term) ?? weightInForce(term);

/** The keywords that have a weight in force or a new one, each once. */
export function weightedTerms() {
  const terms = [...model.facts.weights.map(({ term }) => term), ...changes.keys()];
  return [...new Map(terms.map((term) => [term.toLowerCase(), term])).values()];
}

/** Every weight of the next run. */
export const nextWeights = () =>
  weightedTerms()
    .map((term): [string, number] => [term, weightOf(term)])
    .filter(([term, weight]) => weight !== 1 || !changes.has(term));

const listeners = new Map<string, () => void>();

/** A listener takes the place of an earlier one of its name. */
export const onWeightChange = (name: string, listener: () => void) => listeners.set(name, listener);

function announce() {
  changeCount.textContent = String(changes.size || "");
  kept.weights = [...changes];
  keep();
  listeners.forEach((listener) => listener());
}

export function dropChanges() {
  changes.clear();
  announce();
}

export function setWeight(term: string, weight: number) {
  if (weight === weightInForce(term)) changes.delete(term);
  else changes.set(term, Number(weight.toFixed(6)));
  announce();
}

/** A word that is brought back gets the weight that it had, or else the usual one. */
export const toggleStrike = (term: string) =>
  setWeight(term, weightOf(term) ? 0 : weightInForce(term) || 1);

export const WEIGHT_LIMITS = { type: "number", min: 0, max: 1e6, step: "any", required: true };

/** They also set the row's classes "struck" and "changed". */
export function weightControls(term: string, row: HTMLElement) {
  const input = (<input {...WEIGHT_LIMITS} aria-label={`Weight of ${term}`} />) as HTMLInputElement;
  const strike = <button class="strike" />;
  function show() {
    const isStruck = !weightOf(term);
    input.value = String(weightOf(term));
    strike.textContent = isStruck ? "↺" : "✕";
    strike.dataset.tip = isStruck ? "Bring back" : "Strike out";
    strike.setAttribute("aria-label", `${strike.dataset.tip} ${term}`);
    row.classList.toggle("struck", isStruck);
    row.classList.toggle("changed", changes.has(term));
  }
  input.addEventListener("change", () => {
    if (input.checkValidity()) setWeight(term, input.valueAsNumber);
    show();
  });
  strike.addEventListener("click", () => {
    toggleStrike(term);
    show();
  });
  show();
  return [input, strike];
}
