// Themes: the hierarchy of the topics, cut into a few parts.
import type { Summary } from "./facts";
import { sortedBy } from "./helpers";
import type { Theme, Topic } from "./model";

interface Part {
  name: string;
  size: number;
  topics: Topic[];
  parts: Part[];
}

export function findThemes({ hierarchy }: Summary, topics: Topic[]): Theme[] {
  const leaf = (topic: Topic): Part => ({ ...topic, topics: [topic], parts: [] });
  const branches: Part[] = [];
  for (const { name, size, children } of hierarchy) {
    const parts = children.map(({ topic, branch }) =>
      branch ? branches[branch - 1] : leaf(topics.filter((own) => own.topic === topic)[0]),
    );
    branches.push({ name, size, topics: parts.flatMap((part) => part.topics), parts });
  }
  const cut = [branches.pop() ?? leaf(topics[0])];
  while (cut.length < Math.min(Math.round(Math.sqrt(topics.length)) + 1, 8, topics.length)) {
    const [widest] = sortedBy(cut, (part) => -part.topics.length);
    cut.splice(cut.indexOf(widest), 1, ...widest.parts);
  }
  return sortedBy(cut, (part) => -part.size).map(
    ({ name, size, topics }, i) =>
      ({ theme: i + 1, name, size, topics: sortedBy(topics, (own) => own.place) }) as Theme,
  );
}
