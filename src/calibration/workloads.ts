import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { groupsOf } from "../kernel/groups.js";
import { sumOf } from "../stats/sums.js";
import { type DomainList, listDomains, MOST_DOMAINS } from "./domains.js";
import { asShare, type FittedMember } from "./members.js";

/** A log in which agents met this share of the items is complete but for a few lost rows. */
const COMPLETE = 0.95;

/** Who is asked on a task, where not everyone is. */
export interface Workloads {
  /** The panel's size, or each size's share of the tasks. */
  readonly size: number | Record<string, number>;
  /** Per member: the share of the items that it was asked, or that share in each domain in which it worked. */
  readonly shares: readonly (number | Record<string, number>)[];
  /** Set if the shares are by domain. */
  readonly domains?: DomainList;
}

export function fitWorkloads(
  log: AnswerLog,
  polls: readonly Poll[],
  members: readonly FittedMember[],
): Workloads | undefined {
  if (sumOf(members.map(({ asked }) => asked)) >= COMPLETE * members.length * polls.length) return undefined;
  const fitted = new Set(members.map(({ agent }) => agent));
  const sizeOf = ({ agents }: Poll): number => agents.filter((agent) => fitted.has(agent)).length;
  const domains = listDomains(log, polls);
  const overall = {
    size: sizesOf(polls.map(sizeOf)),
    shares: members.map(({ asked }) => asShare(asked / polls.length)),
  };
  if (domains.names.length < 2 || domains.names.length > MOST_DOMAINS) return overall;

  const items = domains.names.map(() => 0);
  const asked = log.agents.map(() => domains.names.map(() => 0));
  for (const poll of polls) {
    items[domains.of(poll)]++;
    for (const agent of poll.agents) asked[agent][domains.of(poll)]++;
  }
  const workers = domains.names.map((_, domain) => members.filter(({ agent }) => asked[agent][domain] > 0).length);
  // Domains have panels of their own only if agents keep out of half of them.
  if (sumOf(workers) > (members.length * workers.length) / 2 || workers.includes(0)) return overall;
  const inDomains = ({ agent }: FittedMember): Record<string, number> =>
    Object.fromEntries(
      asked[agent].flatMap((count, domain) =>
        count > 0 ? [[domains.names[domain], asShare(count / items[domain])]] : [],
      ),
    );
  // An item that all of its domain's agents met shows only that the panel is at least so large.
  const largest = Math.max(...workers);
  const drawn = polls.filter((poll) => sizeOf(poll) < workers[domains.of(poll)]).length > polls.length / 2;
  return { size: drawn ? overall.size : largest, shares: members.map(inDomains), domains };
}

function sizesOf(sizes: readonly number[]): Workloads["size"] {
  const used = sizes.filter((size) => size > 0);
  const groups = [...groupsOf(used, (size) => size)];
  if (groups.length === 1) return used[0];
  return Object.fromEntries(groups.map(([size, { length }]) => [size, asShare(length / used.length)]));
}
