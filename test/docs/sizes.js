const SIMULATED = { workers: 1, replicates: 5, set: { "tasks.count": 20 } };
/** Here `replicates` counts simulated studies, and the solver chooses the tasks. */
const SIZED = { workers: 1, replicates: 10, set: { "power.maxSize": 100 } };

/** By command, the options that are laid over an example's own. */
export const SMALL = {
  run: { workers: 1, replicates: 2, set: { "tasks.count": 5 } },
  "half-life": { ...SIMULATED, set: { "tasks.count": 5 } },
  threshold: SIMULATED,
  check: { workers: 1, replicates: 5 },
  certify: SIMULATED,
  diagnose: SIMULATED,
  ledger: SIMULATED,
  export: { workers: 1, replicates: 1, set: { "tasks.count": 100 } },
  experiment: SIMULATED,
  power: SIZED,
  prereg: SIZED,
  calibrate: { workers: 1, draws: 0 },
};
