import { wrapped } from "../../report/html/charts/strips.js";
import type { Trace } from "../messages.js";
import { svg } from "./dom.js";
import { optionWords, type Step } from "./task-steps.js";

const [WIDTH, HEIGHT, RING] = [400, 344, 118];
const NAME_LINE = 12;
/** Beyond so many agents, their names would overlap, and show only under the pointer. */
const MOST_NAMED = 14;

/** An agent's name outside the ring, broken into lines that fit the room there. */
function nameOf(agent: string, x: number, y: number, agents: number): SVGElement {
  const isBeside = Math.abs(x) > 60;
  const [left, middle] = [x * 1.2, y * 1.24 + 4];
  const room = isBeside ? WIDTH / 2 - Math.abs(left) : Math.min(WIDTH / 2, (7 * RING) / agents);
  const lines = wrapped(agent, room, isBeside ? 3 : 2);
  // Further lines go away from the circle.
  const top = middle - (lines.length - 1) * NAME_LINE * (isBeside ? 0.5 : +(y < 0));
  const anchor = isBeside ? (x > 0 ? "start" : "end") : "middle";
  return svg(
    "text",
    { "text-anchor": anchor, class: "agent" },
    ...lines.map((line, k) => svg("tspan", { x: left, y: top + k * NAME_LINE }, line)),
  );
}

/** The agents on a ring, with their stances after the last of `steps`, and that step's messages as arrows. */
export function graphOf({ agents, events, task: [{ truth }] }: Trace, steps: readonly Step[]): SVGElement {
  const radius = Math.min(17, (2.6 * RING) / agents.length);
  const places = new Map<string | null, [number, number]>(
    agents.map((agent, k) => {
      const angle = (2 * Math.PI * k) / agents.length;
      return [agent, [RING * Math.sin(angle), -RING * Math.cos(angle)]];
    }),
  );
  const link = (from: string | null, to: string | null, kind: string, aside = 0): SVGElement => {
    const [[x1, y1], [x2, y2]] = [from, to].map((agent) => places.get(agent) ?? [0, 0]);
    const length = Math.hypot(x2 - x1, y2 - y1) || 1;
    const [dx, dy, gap] = [(x2 - x1) / length, (y2 - y1) / length, radius + 3];
    const [sideX, sideY] = [-dy * aside, dx * aside];
    return svg("line", {
      ...{ x1: x1 + dx * gap + sideX, y1: y1 + dy * gap + sideY, x2: x2 - dx * gap + sideX, y2: y2 - dy * gap + sideY },
      ...{ class: kind, "marker-end": kind === "edge" ? undefined : "url(#arrow)" },
    });
  };
  const node = (name: string, [x, y]: readonly number[], r: number, stance: number | null | undefined): SVGElement => {
    const look = typeof stance !== "number" ? "silent" : stance === truth ? "right" : "wrong";
    return svg(
      "g",
      { class: look, transform: `translate(${x},${y})` },
      svg("title", {}, `${name}: ${optionWords(stance ?? null)}`),
      svg("circle", { r }),
      svg("text", { dy: "0.35em", "font-size": 0.95 * r }, `${stance ?? "–"}`),
    );
  };
  const messages = events.filter(({ kind }) => kind === "message");
  const edges = new Map(messages.map((event) => [JSON.stringify([event.agent, event.listener].sort()), event]));
  const past = steps.flatMap((step) => step.events);
  const stances = new Map(past.filter(({ kind }) => kind === "stance").map(({ agent, stance }) => [agent, stance]));
  const decided = past.findLast(({ kind }) => kind === "decision" || kind === "version");
  const sent = (steps.at(-1)?.events ?? []).filter(({ kind }) => kind === "message");
  const marker = { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerUnits: "userSpaceOnUse", orient: "auto" };
  return svg(
    "svg",
    {
      viewBox: `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`,
      ...{ class: "graph", role: "img", "aria-label": "The agents, their answers and their messages" },
    },
    svg("marker", { ...marker, markerWidth: 8, markerHeight: 8 }, svg("path", { d: "M0 0L8 4L0 8z" })),
    ...[...edges.values()].map(({ agent, listener }) => link(agent, listener, "edge")),
    ...sent.map(({ agent, listener, claims, outcome }) =>
      link(agent, listener, `sent ${outcome} ${claims.length > 0 ? "claims" : ""}`, 4),
    ),
    ...agents.flatMap((agent) => {
      const [x, y] = places.get(agent) ?? [0, 0];
      const name = nameOf(agent, x, y, agents.length);
      return [node(agent, [x, y], radius, stances.get(agent)), agents.length <= MOST_NAMED && name];
    }),
    decided && node("The group", [0, 0], 26, decided.stance),
    decided && svg("text", { y: 42, class: "agent" }, "the group"),
  );
}
