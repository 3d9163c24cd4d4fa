// What a row of `choose` really does on a log's items. It shares no code with the search that it judges.
import { credit, mean } from "./real.js";

/** Every plurality panel of up to so many agents, with its credit on each item. */
export function allPanels(items, most) {
  let panels = [[]];
  for (const name of items[0].turns[0].keys())
    panels = panels.flatMap((names) => (names.length < most ? [names, [...names, name]] : [names]));
  return panels.slice(1).map((names) => {
    const credits = Float32Array.from(items, ({ truth, turns: [said] }) =>
      credit(
        names.map((name) => said.get(name)),
        truth,
      ),
    );
    return { names, credits, total: credits.reduce((sum, own) => sum + own, 0) };
  });
}

function creditOf(totals, truth) {
  const leaders = [...totals].filter(([, total]) => total > Math.max(...totals.values()) - 1e-9);
  return leaders.some(([answer]) => answer === truth) ? 1 / leaders.length : 0;
}

function totalsOf(members, said, weightOf) {
  const totals = new Map();
  for (const member of members) {
    const answer = said.get(member.name);
    if (answer) totals.set(answer, (totals.get(answer) ?? 0) + weightOf(member));
  }
  return totals;
}

/** The members whom a design asks about one item. */
export function askedOf({ members, lead }, said) {
  for (let stage = 1; lead !== null; stage++) {
    const asked = members.filter((member) => member.stage <= stage);
    const [most = 0, next = 0] = [...totalsOf(asked, said, () => 1).values()].sort((a, b) => b - a);
    if (most - next >= lead || asked.length === members.length) return asked;
  }
  return members;
}

/** The posterior under confusion matrices counted on the pilot, each row smoothed toward all the members' by three answers. */
function dawidSkene(members, pilot) {
  const labels = [...new Set(pilot.flatMap(({ truth, turns: [said] }) => [truth, ...said.values()]))].filter(Boolean);
  const rows = labels.map((truth) => {
    const own = pilot.filter((item) => item.truth === truth);
    const counts = members.map(({ name }) =>
      labels.map((label) => own.filter(({ turns }) => turns[0].get(name) === label).length),
    );
    const shares = (row) => row.map((count) => count / row.reduce((a, b) => a + b));
    const pooled = shares(
      labels.map((label, k) => counts.reduce((sum, row) => sum + row[k], 1 / labels.length + Number(label === truth))),
    );
    return {
      truth,
      prior: own.length + 1,
      chances: counts.map((row) => shares(row.map((count, k) => count + 3 * pooled[k]))),
    };
  });
  return (said) => {
    const chanceOf = (chances) =>
      members.reduce((sum, { name }, k) => sum + Math.log(chances[k][labels.indexOf(said.get(name))] ?? 1), 0);
    return new Map(rows.map(({ truth, prior, chances }) => [truth, Math.log(prior) + chanceOf(chances)]));
  };
}

/** A design's accuracy on `items`, given the `pilot` that it was chosen on. */
export function playedOn(items, row, pilot) {
  const totals =
    row.protocol === "dawid-skene"
      ? dawidSkene(row.members, pilot)
      : (said) => totalsOf(askedOf(row, said), said, ({ weight }) => weight);
  return mean(items.map(({ truth, turns }) => creditOf(totals(turns[row.turns]), truth)));
}
