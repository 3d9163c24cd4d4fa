// For a preregistration: how many questions show that a vote of five beats one agent, and the text that says so.
import { prereg } from "dissensus";

const { required, markdown } = await prereg({
  name: "vote-of-five",
  agents: [{ count: 5, accuracy: 0.7 }],
  power: {
    control: { "decision.protocol": "single" },
    treatment: { "decision.protocol": "majority" },
    test: "mcnemar",
    target: 0.8,
    sizes: [100, 150, 200],
    simulations: 1000,
  },
});

const [{ size, lower, upper }] = required.objects();
console.error(`${size} questions (95% interval ${lower} to ${upper})`);
console.log(markdown);
