import type { Candidate, DailyStep } from "../../../records/curators/candidate.js";

const PLACES = 3;

/** A candidate as one outlet sees it. */
export interface Story {
  readonly event: Candidate;
  readonly real: boolean;
  /** The step that kept it from the ranking. */
  readonly lost: DailyStep | null;
  /** The scales' scores, combined with the outlet's weights. */
  readonly importance: number;
  readonly score: number;
  readonly truthAt: number;
}

interface Edition {
  /** A story whose reposts were not merged can stand here more than once. */
  readonly published: Story[];
  readonly editingCost: number;
  /** Per event of the true top three: the step that lost it, or null if it was published as it is. */
  readonly fates: (DailyStep | null)[];
}

/** Publishes a day's best three by score, and compares them with the true top three. */
export function editionOf(stories: readonly Story[]): Edition {
  const ranked = stories.filter(({ lost }) => !lost).sort((a, b) => b.score - a.score);
  const published: Story[] = [];
  const tried = new Set<Story>();
  let editingCost = 0;
  for (const story of ranked) {
    const { held, duplicates } = story.event;
    if (published.length === PLACES) break;
    tried.add(story);
    editingCost += story.event.editingCost;
    for (let copy = 0; !held && copy <= duplicates && published.length < PLACES; copy++) published.push(story);
  }
  const fateOf = (story: Story): DailyStep | null => {
    if (story.lost) return story.lost;
    if (tried.has(story)) return story.event.held ? "publish" : story.event.garbled;
    // Crowded out: by copies alone, by false events that the decision let through, or else by the scores.
    const ahead = ranked.slice(0, ranked.indexOf(story)).filter(({ event }) => !event.held);
    if (ahead.length < PLACES) return "merge";
    return ahead.filter(({ real }) => real).length < PLACES ? "decide" : "score";
  };
  const best = stories.filter(({ real }) => real).sort((a, b) => b.importance - a.importance);
  return { published, editingCost, fates: best.slice(0, PLACES).map(fateOf) };
}
