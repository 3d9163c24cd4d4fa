import { InputError } from "../../kernel/input-error.js";
import { countAgents } from "../../logs/agent-counts.js";
import type { AnswerLog, Poll } from "../../logs/answer-log.js";
import { pairErrors } from "../../logs/pair-errors.js";
import { LIMITS } from "../../scenario/limits.js";
import type { Match } from "./match-moments.js";
import { matchOptions, type Observed } from "./match-options.js";
import { fitMembers, type Member } from "./members.js";
import { momentNotes, panelNotes, spellingNotes } from "./notes.js";
import { optionRange } from "./options.js";
import { arrangePanel } from "./panel-moments.js";

/** The parameters that are fitted, and fitted again on each resample. */
export interface World extends Pick<Match, "correlation" | "difficultySd"> {
  readonly members: readonly Member[];
}

export interface Fit extends World, Match {
  readonly options: number;
  /** False if the log cannot tell the spread from the correlation, so that it was set to 0. */
  readonly fitsSpread: boolean;
  readonly observed: Observed;
  readonly notes: readonly string[];
}

/** Fits the parameters of first answers to one turn of a log. */
export function fitPolls(log: AnswerLog, polls: readonly Poll[], declaredOptions?: number): Fit {
  const size = log.agents.length;
  if (size > LIMITS.agents)
    throw new InputError(`the log has ${size} agents, and a scenario holds at most ${LIMITS.agents}`);
  const members = fitMembers(log, countAgents(polls, size));
  if (members.length < 2)
    throw new InputError(`a correlation takes 2 or more agents that answer, and the log has ${members.length}`);
  const spelling = [...spellingNotes(log, polls)];
  if (members.every(({ right }) => right === 0)) {
    throw new InputError(["no answer equals its truth. Write both in the same labels.", ...spelling].join(" "));
  }
  const { pairs, errorCorrelation, sameWrong } = pairErrors(polls, size);
  if (errorCorrelation === null) {
    throw new InputError(
      "no correlation can be fitted: no two agents were each both right and wrong on the items they share",
    );
  }
  const observed = { errorCorrelation, sameWrong };
  const range = optionRange(log, polls, declaredOptions);
  const { options, note, ...match } = matchOptions(arrangePanel(members, pairs), polls, range, observed);
  const notes = [
    ...spelling,
    ...(note ? [note] : []),
    ...panelNotes(log, polls, members),
    ...momentNotes(options, errorCorrelation, sameWrong, match),
  ];
  return { ...match, members, options, fitsSpread: options > 2 && sameWrong !== null, observed, notes };
}
