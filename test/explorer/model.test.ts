import { expect, test } from "vitest";
import { Model } from "../../src/explorer/page/model.ts";
import { START } from "../../src/explorer/page/state.ts";

test("the command stays that of the numbers shown, if a setting is given up before its first estimate", () => {
  const model = new Model();
  const accept = (text) => {
    model.ask({ ...START, edits: [["correlation", text]] });
    model.hear({ type: "described", description: { controls: [], commands: { run: `at ${text}` } } });
  };
  const estimate = () => model.hear({ type: "outcome", part: "current", index: 0, outcome: { readings: [] } });
  accept("0.1");
  estimate();
  accept("0.2");
  model.ask({ ...START, edits: [["correlation", "2"]] });
  model.hear({ type: "fault", part: "current", index: 0, message: "too large" });
  expect(model.commands.run).toBe("at 0.1");
  accept("0.3");
  estimate();
  expect(model.commands.run).toBe("at 0.3");
});
