import { NO_ANSWER } from "../../records/task-record.js";
import type { Buffers } from "../buffers.js";

/** Fills `record.asked`. A rehearsal may have no panel to draw, and then asks everyone. */
export function drawPanel({ plan, record, response }: Buffers): void {
  if (plan.panel === undefined) record.asked.fill(1);
  else plan.panel.draw(response, record.domain, record.asked);
}

/**
 * Takes `record.asked` as final, once the `drawn` hooks have had their chance to change it. The later phases work on
 * those asked alone, so the others are left here with no stance, and with no signal or belief that a protocol could read.
 */
export function seatPanel({ plan, record, seated, likelihoods, beliefs, purse }: Buffers): void {
  const { options } = plan;
  const agents = seated.read(record.asked);
  record.firstStances.fill(NO_ANSWER);
  record.finalStances.fill(NO_ANSWER);
  if (record.firstBeliefs !== likelihoods) record.firstBeliefs.fill(0);
  if (beliefs !== record.firstBeliefs) beliefs.fill(0);
  let from = 0;
  for (let k = 0; k < agents.length; k++) {
    likelihoods.fill(0, from, agents[k] * options);
    from = (agents[k] + 1) * options;
  }
  likelihoods.fill(0, from);
  purse.payPanel(agents);
}
