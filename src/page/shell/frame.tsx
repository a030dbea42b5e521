// The frame of the page, and the step from an address to its view.
import { model, openModel } from "../model/model";
import type { Source } from "../model/source";
import { fill, h } from "../ui/dom";
import { sourceName } from "../ui/format";
import { unitsPath } from "../ui/links";
import { Heading, Notice } from "../ui/parts";
import { routes } from "../views/routes";
import { addressOf, currentAddress } from "./address";
import { hooks, View } from "./hooks";
import { listenToKeys, prepareRoving } from "./keyboard";
import { noteFocus, notePlace, recall, rememberedFocus, restorePlace } from "./memory";
import { hideTip, listenForTips } from "./tip";

const main = <main />;
const tabs = <nav aria-label="Views" />;
const headerTools = <div class="tools" />;
const searchBox = (
  <input type="search" id="search" placeholder="Search" aria-label="Search" aria-keyshortcuts="/" />
) as HTMLInputElement;

let shownPath = "";
/** Counts the calls of `render`, so that a slow view does not replace a later one. */
let turn = 0;

async function currentView(): Promise<View> {
  const { path, query } = currentAddress();
  const [kind, id = ""] = path.split("/");
  const show = (wanted: string) =>
    [...hooks.routes, ...routes].find((route) => route.path === wanted)?.show(query, id);
  try {
    return (await show(kind)) ?? ((await show("overview")) as View);
  } catch (error) {
    console.error(error);
    const title = "This view could not be shown";
    return { title, content: [<Heading title={title} />, <Notice>{String(error)}</Notice>] };
  }
}

function drawHeader(path: string) {
  const links = [...routes, ...hooks.routes].map((route) => {
    const label = route.tab?.();
    return (
      label && (
        <a href={addressOf(route.path)} aria-current={route.path === path && "page"}>
          {label}
        </a>
      )
    );
  });
  fill(tabs, links);
  fill(headerTools, hooks.header?.());
}

/** A view may name the part of it that an address asks for. */
function revealTarget() {
  const target = main.querySelector("[data-target]");
  const top = target?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > 0.7 * innerHeight) target?.scrollIntoView();
}

/** Draws the view at the present address. */
export async function render() {
  const own = ++turn;
  const { path, query } = currentAddress();
  if (!main.hasAttribute("aria-busy")) notePlace(main);
  const isNew = recall(path === shownPath);
  main.setAttribute("aria-busy", "true");
  const { title, content } = await currentView();
  if (own !== turn) return;

  const isTyping = document.activeElement === searchBox;
  fill(main, content);
  drawHeader(path);
  document.title = `${title} – ${sourceName()}`;
  searchBox.value = query.q ?? "";
  hideTip();
  prepareRoving(main);
  restorePlace(main);
  if (isNew) revealTarget();
  // Drawings get their links only once they have been laid out.
  const refocus = () =>
    (rememberedFocus(main) ?? main.querySelector("h1"))?.focus({ preventScroll: true });
  if (shownPath && !(isTyping && !query.q)) requestAnimationFrame(() => setTimeout(refocus));
  shownPath = path;
  main.removeAttribute("aria-busy");
}

/** Asks the source for the model again, and draws the view anew where the reader was. */
export async function reload() {
  await openModel(model.source);
  await render();
}

/** A list or the map keeps its filters; from any other view, all is searched. */
function search(event: Event) {
  event.preventDefault();
  const { path, query } = currentAddress();
  const q = searchBox.value.trim();
  const stays = ["map", "documents", "passages"].includes(path);
  location.hash = stays ? addressOf(path, { ...query, q }) : addressOf(unitsPath(), { q });
}

function skipToList() {
  (main.querySelector<HTMLElement>(".entries a.title") ?? main.querySelector("h1"))?.focus();
}

function drawFrame() {
  document.body.append(
    <header>
      <button class="skip" onclick={skipToList}>
        Skip to the content
      </button>
      <div>
        <span class="brand">topicle</span>
        {tabs}
        {headerTools}
        <form class="search" role="search" onsubmit={search}>
          {searchBox}
        </form>
      </div>
    </header>,
    main,
  );
  history.scrollRestoration = "manual";
  addEventListener("hashchange", render);
  // Safari does not focus a link that is clicked.
  for (const kind of ["focusin", "click"])
    main.addEventListener(kind, ({ target }) => noteFocus(main, target as Element), true);
  listenToKeys();
  listenForTips();
}

/** Shows the source's model. It may be called again, with another source. */
export async function start(source: Source) {
  await openModel(source);
  if (!main.isConnected) drawFrame();
  await render();
}
