// Builds elements from JSX. Text enters the page only as text nodes and attributes, never as markup.

export type Child = Node | string | number | boolean | null | undefined | Child[];

type Handlers = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void;
};
export type Attributes = Handlers & Record<string, unknown>;

declare global {
  namespace JSX {
    type Element = HTMLElement;
    type IntrinsicElements = Record<string, Attributes>;
    interface ElementChildrenAttribute {
      children: unknown;
    }
  }
}

const SVG_TAGS = new Set(
  "svg g rect circle line path polygon polyline text tspan title".split(" "),
);

/** Booleans, null and undefined add nothing, so `{isWanted && <p />}` works. */
export function append(parent: ParentNode, child: Child) {
  if (Array.isArray(child)) for (const item of child) append(parent, item);
  else if (typeof child === "number") parent.append(String(child));
  else if (child && child !== true) parent.append(child);
}

export function fill(parent: ParentNode, child: Child) {
  parent.replaceChildren();
  append(parent, child);
}

/** The tag "svg-a" is a link inside a drawing. */
const create = (tag: string) =>
  SVG_TAGS.has(tag) || tag === "svg-a"
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.replace("svg-", ""))
    : document.createElement(tag);

export function h(
  tag: string | ((properties: Attributes) => Child),
  attributes: Attributes | null,
  ...children: Child[]
) {
  if (typeof tag === "function") return tag({ ...attributes, children });
  const element = create(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), value as EventListener);
    else if (typeof value === "number") element.setAttribute(name, String(+value.toFixed(2)));
    else if (typeof value === "string" || value) element.setAttribute(name, String(value));
  }
  append(element, children);
  return element;
}

h.Fragment = ({ children }: { children?: Child }) => {
  const fragment = document.createDocumentFragment();
  append(fragment, children);
  return fragment;
};

/** Calls `draw` once the element is on the page, and whenever its size changes. */
export function onResize(element: Element, draw: (width: number, height: number) => void) {
  let wasShown = false;
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (wasShown && !element.isConnected) observer.disconnect();
    wasShown ||= element.isConnected;
    if (contentRect.width) draw(contentRect.width, contentRect.height);
  });
  observer.observe(element);
}
