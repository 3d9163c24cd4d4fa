name: jury-size
description: How much a larger jury helps as its members' errors grow alike.
replicates: 100
tasks: { count: 500, options: 4 }
agents: [{ accuracy: 0.6 }]
measures: [accuracy, errors]
sweep:
  agents.0.count: [3, 9, 27]
  correlation: { from: 0, to: 0.6, step: 0.3 }
