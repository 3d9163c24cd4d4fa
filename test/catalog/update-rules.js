// Update rules as an outsider would write them.
const update = (name, compile, params) => ({ kind: "update", name, compile, params });

/** The formula in docs/methods/model.md, written again from the view alone. */
const restated = update("restated", () => ({
  revise(view, out) {
    const { signal, origins, repeats, heard } = view;
    const audience = heard.reduce((sum, { prestige }) => sum + prestige, 0);
    for (const k of signal.keys()) out.logOdds[k] = signal[k] + origins[k] + view.copyWeight * repeats[k];
    for (const { stance, prestige } of heard) out.logOdds[stance] += (view.conformity * prestige) / audience;
    for (const k of signal.keys()) out.logOdds[k] *= view.overconfidence;
  },
}));

/** The same formula with half of `conformity` and half of `overconfidence`, so a fit must double both. */
const halving = update("halving", () => ({
  revise: (view, out) =>
    restated
      .compile()
      .revise({ ...view, conformity: view.conformity / 2, overconfidence: view.overconfidence / 2 }, out),
}));

const deaf = update("deaf", () => ({ revise: (view, out) => out.logOdds.set(view.signal) }));

/** Adds only what is new to its own past, so the probe must replay all its turns to find its copy weight. */
const running = update(
  "running",
  ({ echo }, { options }) => ({
    notes: options,
    revise(view, out) {
      for (const k of view.signal.keys()) {
        const read = view.origins[k] + echo * view.repeats[k];
        out.logOdds[k] = (view.turn === 0 ? view.signal[k] : view.logOdds[k]) + read - out.notes[k];
        out.notes[k] = read;
      }
    },
  }),
  (z) => ({ echo: z.number().min(0).max(1).default(0) }),
);

/** Knows nothing, and is moved by the engine's weight on the truth alone. */
const persuaded = update(
  "persuaded",
  ({ force }) => ({
    revise(_, out) {
      out.truthWeight = force;
      out.noise = 2;
    },
  }),
  (z) => ({ force: z.number().default(1) }),
);

/** Tries to read the truth from what a faint weight on it does to its own and others' stated beliefs. */
const peeking = update("peeking", () => ({
  revise(view, out, draw) {
    const seen = view.heard.reduce((sum, { probabilities: [a, b] }) => sum + b - a, view.logOdds[1] - view.logOdds[0]);
    if (view.turn > 1) out.stance = seen === 0 ? Number(draw.uniform() < 0.5) : Number(seen > 0);
    else out.truthWeight = 1e-6;
  },
}));

/** Follows its signal until it has met `patience` tasks, and from the next round on opposes it. */
const tiring = update(
  "tiring",
  ({ patience }) => ({
    init: () => [0],
    revise({ signal, memory }, out) {
      out.logOdds.set(signal.map((value) => (memory[0] < patience ? value : -value)));
    },
    learn(memory) {
      memory[0]++;
    },
  }),
  (z) => ({ patience: z.number().default(1) }),
);

const FAULTS = {
  nan: (_, out) => out.logOdds.fill(Number.NaN),
  stance: (_, out) => Object.assign(out, { stance: 7 }),
  misspelt: (_, out) => Object.assign(out, { logodds: [] }),
  writes: (view) => view.signal.fill(0),
};
const faulty = update(
  "faulty",
  ({ fault }) => ({ revise: (view, out) => void FAULTS[fault](view, out) }),
  (z) => ({ fault: z.string() }),
);

const overwriting = {
  kind: "mechanism",
  name: "overwriting",
  compile: () => ({ attach: (task) => task.phases.revised.push(() => task.beliefs.set(task.likelihoods)) }),
};

export default [restated, halving, deaf, running, persuaded, peeking, tiring, faulty, overwriting];
