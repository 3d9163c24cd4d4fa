import { InputError } from "../../../kernel/input-error.js";
import type { Terms } from "../../../kernel/term.js";
import { CHECKING, ROLES, type RolesDesign } from "../../../records/curators/role-record.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { type Measure, type MeasureExtension, offsets, type Quantity, rate, SIGNED } from "../measure.js";

const ROLE_METRICS: Terms = {
  seriesAccuracy: {
    title: "accuracy of the series",
    description: "The share of tasks on which the last of the roles in series hands on the right answer",
  },
  seriesGain: {
    title: "accuracy gained by the series",
    description: "The accuracy of the last role's work less that of the first role's",
  },
  stepError: {
    title: "role's own error rate",
    description: "The share of the tasks that a role takes up on which its own answer is wrong",
  },
  spoilRate: {
    title: "share of right work spoilt",
    description: "Of the tasks that reach a role with no error, the share that it hands on wrong",
  },
  catchRate: {
    title: "share of errors caught",
    description: "Of the tasks that reach a checking role with an error, the share that it puts right",
  },
  failureShare: {
    title: "role's share of failures",
    description: "Of the tasks on which the series ends wrong, the share whose lasting error began at this role",
  },
};

const [TASKS, RIGHT, FAILED, FIRST_RIGHT, HEAD] = offsets();
/** The sums of each role, which follow the overall ones above. */
const [TAKEN, ERRED, GOT_WRONG, CAUGHT, GOT_RIGHT, SPOILT, BLAMED, WIDTH] = offsets();

export const rolesMeasure: MeasureExtension = {
  kind: "measure",
  name: "roles",
  description: "Each failure of the roles in series, traced to its step",
  metrics: ROLE_METRICS,
  needs: [],
  compile(_, layout): Measure {
    const design = layout.mechanisms.roles as RolesDesign | undefined;
    if (!design)
      throw new InputError("the measure roles needs roles in series: `roles`, without `daily`", ["measures"]);
    const places = design.map(({ role }) => ROLES.indexOf(role));
    return {
      size: HEAD + WIDTH * design.length,
      add({ truth, curation: { roles } }, sums): void {
        let work = NO_ANSWER;
        let culprit = 0;
        for (let step = 0, at = HEAD; step < places.length; step++, at += WIDTH) {
          const handed = roles.handed[places[step]];
          if (handed === NO_ANSWER) continue;
          sums[at + TAKEN]++;
          sums[at + ERRED] += +(roles.own[places[step]] !== truth);
          if (work === NO_ANSWER) sums[FIRST_RIGHT] += +(handed === truth);
          if (work === NO_ANSWER || work === truth) {
            sums[at + GOT_RIGHT]++;
            sums[at + SPOILT] += +(handed !== truth);
            culprit = at;
          } else {
            sums[at + GOT_WRONG]++;
            sums[at + CAUGHT] += +(handed === truth);
          }
          work = handed;
        }
        sums[TASKS]++;
        if (work === truth) sums[RIGHT]++;
        else if (work !== NO_ANSWER) {
          sums[FAILED]++;
          sums[culprit + BLAMED]++;
        }
      },
      quantities: () => [
        { metric: "seriesAccuracy", ...rate(RIGHT, TASKS) },
        {
          metric: "seriesGain",
          range: SIGNED,
          value: (sums) => (sums[RIGHT] - sums[FIRST_RIGHT]) / sums[TASKS],
          trials: (sums) => sums[TASKS],
        },
        ...design.flatMap(({ role }, step) => {
          const at = HEAD + step * WIDTH;
          const row = (metric: string, count: number, total: number, reason: string): Quantity => ({
            ...{ metric, labels: { role }, reason },
            ...rate(at + count, total),
          });
          return [
            row("stepError", ERRED, at + TAKEN, "its agents never answered"),
            row("spoilRate", SPOILT, at + GOT_RIGHT, "it was handed no sound work"),
            ...(CHECKING.includes(role) ? [row("catchRate", CAUGHT, at + GOT_WRONG, "it was handed no error")] : []),
            row("failureShare", BLAMED, FAILED, "the series never failed"),
          ];
        }),
      ],
    };
  },
};
