// The first screen: new documents, or earlier results.
import { h } from "../ui/dom";
import { Card, Heading } from "../ui/parts";
import { Answer, call } from "./engine";
import { Gathered, Intake } from "./intake";
import { complain } from "./messages";
import { longCall } from "./progress";
import { change, openResults } from "./session";

export const START_ADDRESS = "?start";

const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

async function findTopics({ batch, options, name }: Gathered, topics: string) {
  const body = { batch, name, options: { ...options, topics: topics || null } };
  const { results } = await longCall("Finding topics", "cluster", body);
  document.querySelector(".start")?.remove();
  await openResults(results, "");
}

function runForm(gathered: Gathered) {
  const topics = (
    <input id="topics" type="number" min={1} placeholder="auto" />
  ) as HTMLInputElement;
  const submit = (event: Event) => {
    event.preventDefault();
    change(() => findTopics(gathered, topics.value));
  };
  return (
    <form class="tools" onsubmit={submit}>
      <label class="menu">Number of topics{topics}</label>
      <button class="primary" id="find-topics">
        Find topics
      </button>
    </form>
  );
}

function earlierCard({ home, results }: Answer<"list">) {
  const hint = results.length
    ? `In ${home}. For results elsewhere, run topicle app on their folder.`
    : `Results are saved in ${home}, and will be listed here.`;
  return (
    <Card title="Earlier results" hint={hint} id="earlier">
      <ul class="earlier">
        {results
          .sort((a, b) => b.saved - a.saved)
          .map(({ name, saved }) => (
            <li>
              <a href={`?${new URLSearchParams({ results: name })}`}>
                {name || home.replace(/.*\//, "")}
              </a>
              <span class="muted">{when.format(1000 * saved)}</span>
            </li>
          ))}
      </ul>
    </Card>
  );
}

const startScreen = (listing: Answer<"list">) => (
  <main class="start">
    <Heading above={<span class="brand">topicle</span>} title="Find the topics in your documents">
      Papers, speeches, news or survey answers. Then read, correct and export what it finds.
    </Heading>
    {new Intake(runForm).element}
    {earlierCard(listing)}
  </main>
);

/** Opens the results that the address names, or else those of the app's own folder. */
export async function showStart() {
  const { search } = location;
  let opened = new URLSearchParams(search).get("results");
  const listing = await call("list");
  if (!search && listing.results.some(({ name }) => !name)) {
    opened = "";
    history.replaceState(null, "", `?results=${location.hash}`);
  }
  try {
    if (opened !== null) return await openResults(opened);
  } catch (error) {
    complain(error);
  }
  document.body.append(startScreen(listing));
}
