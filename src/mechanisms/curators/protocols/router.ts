import { marginOf } from "../../../engine/protocols/abstention.js";
import { evidence } from "../../../engine/protocols/evidence.js";
import {
  type ComparatorView,
  callersOf,
  callsOf,
  type Protocol,
  type ProtocolExtension,
} from "../../../engine/protocols/protocol.js";
import { TASK_TYPES } from "../../../records/curators/dossier.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { jury } from "./bench.js";
import { confidence } from "./confidence.js";
import { dawidSkene } from "./dawid-skene.js";
import { keepRival } from "./dissenter.js";
import { findRoute, protocolsOf, type RouterParams, routesOf } from "./routes.js";
import { trajectory } from "./trajectory.js";
import { weighted } from "./weighted.js";

/** Picks a protocol for each task. It takes the keys of those it may pick. */
export const router: ProtocolExtension<RouterParams> = {
  kind: "protocol",
  name: "router",
  description: "Picks a protocol for each task",
  params(z) {
    const name = z.string().min(1);
    const share = z.number().min(0).max(1).optional();
    const route = z.strictObject({
      domain: name
        .optional()
        .meta({ title: "domain of a route", description: "The route holds for tasks of this domain" }),
      type: z
        .enum(TASK_TYPES)
        .optional()
        .meta({ title: "task type of a route", description: "The route holds for tasks of this type" }),
      risk: share.meta({
        title: "least risk for a route",
        description: "The route holds for tasks of at least this risk",
      }),
      uncertainty: share.meta({
        title: "least disagreement for a route",
        description: "The route holds when at least this share of votes is outside the plurality",
      }),
      cost: z
        .number()
        .min(0)
        .optional()
        .meta({ title: "least spending for a route", description: "The route holds once the task has cost this much" }),
      protocol: name.meta({
        title: "protocol of a route",
        description: "The protocol that decides when the route holds",
      }),
      open: share.meta({
        title: "margin that counts as contested",
        description: "Below this margin a route's decision is contested, and keeps its runner-up",
      }),
      escalate: z
        .boolean()
        .optional()
        .meta({ title: "escalation by a route", description: "Whether the route's decision is sent to a human" }),
    });
    const inherited = [evidence, confidence, jury, trajectory, weighted, dawidSkene].map((protocol) =>
      protocol.params?.(z),
    );
    const own = {
      routes: z.array(route).optional().meta({
        title: "list of routes",
        description: "For `router`: routes tried before the default table. The first whose conditions all hold decides",
      }),
      retune: z.array(name).optional().meta({
        title: "list of fallback protocols",
        description:
          "For `router`: protocols that may take over a route where they do better; `weighted` and `evidence` if left out",
      }),
    };
    return Object.assign(own, ...inherited);
  },
  compile(params, context): Protocol {
    const routes = routesOf(params);
    const protocols = protocolsOf(params, context);
    function nameOn(position: number, { dossier }: ComparatorView): string {
      // A ledger written under another table of routes may name a protocol that this table lacks.
      const retuned = dossier.retuned[position];
      return protocols.has(retuned) ? retuned : routes[position].protocol;
    }
    return {
      readsClaims: true,
      needs: ["dossier", ...[...protocols.values()].flatMap(({ needs = [] }) => needs)],
      calls: Math.max(...[...protocols.values()].map(({ calls = 0 }) => calls)),
      callsOn: (view) => callsOf(protocols.get(nameOn(findRoute(routes, view), view)) as Protocol, view),
      callersOn: (view) => callersOf(protocols.get(nameOn(findRoute(routes, view), view)) as Protocol, view),
      decide(view, out): void {
        const position = findRoute(routes, view);
        const { open = 0, escalate } = routes[position];
        const { ruling } = out.curation;
        ruling.protocol = nameOn(position, view);
        out.logOdds.fill(0);
        protocols.get(ruling.protocol)?.decide(view, out);
        if (ruling.status === "accepted" && out.answer !== NO_ANSWER && marginOf(out) < open) {
          keepRival(out);
          ruling.status = "contested";
        }
        if (escalate) ruling.status = "escalated";
      },
    };
  },
};
