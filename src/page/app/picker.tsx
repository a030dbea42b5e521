// Asks the user to pick topics from a list.
import type { Topic } from "../model/model";
import { h } from "../ui/dom";
import { grouped } from "../ui/format";
import { Badge } from "../ui/links";
import { Own } from "../ui/parts";
import { askUser } from "./messages";

interface Picking {
  title: string;
  hint: string;
  /** On the button. */
  verb: string;
  topics: Topic[];
  kind: "radio" | "checkbox";
}

/** Gives their numbers; none if the user cancels. */
export async function pickTopics({ title, hint, verb, topics, kind }: Picking) {
  const list = (
    <div class="picker">
      {topics.map((topic) => (
        <label>
          <input type={kind} name="topic" value={topic.topic} required={kind === "radio"} />
          <Badge topic={topic} />
          <Own text={topic.name} />
          <span class="muted">{grouped(topic.size)}</span>
        </label>
      ))}
    </div>
  );
  const isWanted = await askUser(title, [<p class="hint">{hint}</p>, list], { pick: verb });
  const picked = [...list.querySelectorAll<HTMLInputElement>(":checked")];
  return isWanted ? picked.map(({ value }) => value) : [];
}
