// The pieces that many views are made of.
import { clamp, largest } from "../model/helpers";
import { Child, h } from "./dom";
import { inOwnWords } from "./language";

interface Parent {
  children?: Child;
}

/** Words that come from the documents or the user. */
export const Own = ({ text }: { text: string }) => <span {...inOwnWords(text)}>{text}</span>;

export function Heading(own: Parent & { title: Child; above?: Child; tools?: Child }) {
  return (
    <div class="heading">
      <div>
        {own.above && <p class="above">{own.above}</p>}
        <h1 tabindex={-1}>{own.title}</h1>
        <p class="muted">{own.children}</p>
      </div>
      <div class="tools">{own.tools}</div>
    </div>
  );
}

export function Card(own: Parent & { title: Child; hint?: Child; tools?: Child; id?: string }) {
  return (
    <section class="card" id={own.id}>
      <div class="card-head">
        <h2>{own.title}</h2>
        <div class="tools">{own.tools}</div>
      </div>
      {own.hint && <p class="hint">{own.hint}</p>}
      {own.children}
    </section>
  );
}

export const Notice = ({ children }: Parent) => <p class="notice">{children}</p>;

export const Command = ({ text }: { text: string }) => <pre class="command">{text}</pre>;

/** A value, and its words. */
export type Choice = [string, string];

interface MenuProperties {
  label: string;
  choices: (Choice | false | undefined)[];
  chosen: string | undefined;
  choose: (value: string) => void;
}

export function Menu({ label, choices, chosen = "", choose }: MenuProperties) {
  const onchange = ({ target }: Event) => choose((target as HTMLSelectElement).value);
  return (
    <label class="menu">
      {label}
      <select id={`menu-${label.toLowerCase().replace(/ /g, "-")}`} onchange={onchange}>
        {choices.map(
          (choice) =>
            choice && (
              <option value={choice[0]} selected={choice[0] === chosen}>
                {choice[1]}
              </option>
            ),
        )}
      </select>
    </label>
  );
}

/** A head that starts with "#" stands over numbers; one that is false is left out. */
export function Grid({ kind, heads, children }: Parent & { kind: string; heads: Child[] }) {
  const cell = (head: Child) =>
    typeof head === "string" && head.startsWith("#") ? (
      <th scope="col" class="number">
        {head.slice(1)}
      </th>
    ) : (
      head !== false && <th scope="col">{head}</th>
    );
  return (
    <div class="scroll">
      <table class={kind}>
        <thead>
          <tr>{heads.map(cell)}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export const numberCell = (content: Child) => <td class="number">{content}</td>;

export const Bar = ({ part, kind = "" }: { part: number; kind?: string }) => (
  <span class={`bar ${kind}`} style={`--length:${(100 * clamp(part || 0, 0, 1)).toFixed(1)}%`} />
);

export interface Ranked {
  label: Child;
  size: number;
  words: Child;
  style?: string;
}

export function Ranking({ items }: { items: Ranked[] }) {
  const most = largest(items.map((item) => item.size));
  return (
    <ul class="ranking" data-roving>
      {items.map(({ label, size, words, style }) => (
        <li style={style}>
          <span class="label">{label}</span>
          <Bar part={size / most} />
          <span class="number muted">{words}</span>
        </li>
      ))}
    </ul>
  );
}
