import type { ComparatorView, Protocol, ProtocolContext } from "../../../engine/protocols/protocol.js";
import { InputError, under } from "../../../kernel/input-error.js";
import { HIGH_RISK, HIGH_RISK_PROTOCOL, PROTOCOL_BY_TYPE } from "../../../records/curators/default-routes.js";
import { TASK_TYPES } from "../../../records/curators/dossier.js";
import { NO_ANSWER } from "../../../records/task-record.js";

export interface Route {
  readonly domain?: string;
  readonly type?: string;
  /** The least values at which the route applies. */
  readonly risk?: number;
  readonly uncertainty?: number;
  readonly cost?: number;
  readonly protocol: string;
  /** Below this margin the decision is contested, and keeps its runner-up. */
  readonly open?: number;
  readonly escalate?: boolean;
}

export interface RouterParams {
  routes?: Route[];
  retune?: string[];
}

const DEFAULT_ROUTES: Route[] = [
  { risk: HIGH_RISK, protocol: HIGH_RISK_PROTOCOL },
  ...TASK_TYPES.map((type) => ({ type, protocol: PROTOCOL_BY_TYPE[type], open: type === "same-event" ? 0.2 : 0 })),
];

/** The user's routes come first, so every task finds one. */
export const routesOf = ({ routes = [] }: RouterParams): Route[] => [...routes, ...DEFAULT_ROUTES];
export const rivalsOf = ({ retune = ["weighted", "evidence"] }: RouterParams): string[] => retune;

/** The position of the first route whose conditions all hold. Uncertainty is the share of votes outside the plurality. */
export function findRoute(routes: readonly Route[], { dossier, votes, reporters }: ComparatorView): number {
  const voters = reporters.length - votes.of(NO_ANSWER);
  const split = voters > 0 ? (voters - votes.most) / voters : 1;
  return routes.findIndex(
    ({ domain = dossier.domainName, type = TASK_TYPES[dossier.type], risk = 0, uncertainty = 0, cost = 0 }) =>
      domain === dossier.domainName &&
      type === TASK_TYPES[dossier.type] &&
      dossier.risk >= risk &&
      split >= uncertainty &&
      dossier.cost + 1e-9 >= cost,
  );
}

/** Every protocol that the router may call on, by name. */
export function protocolsOf(
  params: RouterParams,
  context: Pick<ProtocolContext, "protocolNamed">,
): Map<string, Protocol> {
  const compile = (name: string): [string, Protocol] => {
    if (name === "router") throw new InputError("a router cannot route to itself");
    const protocol = nested(context, name);
    if (protocol.oracle) throw new InputError(`${name} is an oracle, which no router can call on`);
    if (protocol.asks) throw new InputError(`${name} asks only some of the agents, and a router has asked them all`);
    return [name, protocol];
  };
  // The default table is compiled first, so that an error in a key that its protocols read is not blamed on a user's
  // route.
  return new Map([
    ...DEFAULT_ROUTES.map(({ protocol }) => compile(protocol)),
    ...(params.routes ?? []).map(({ protocol }, at) => under(["routes", at, "protocol"], () => compile(protocol))),
    ...rivalsOf(params).map((name, at) => under(["retune", at], () => compile(name))),
  ]);
}

/**
 * Compiles a protocol that another one calls. The caller gives its errors their path, so `decision` is not named twice.
 */
export function nested(context: Pick<ProtocolContext, "protocolNamed">, name: string, params = {}): Protocol {
  try {
    return context.protocolNamed(name, params);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, error.path?.slice(1)) : error;
  }
}
