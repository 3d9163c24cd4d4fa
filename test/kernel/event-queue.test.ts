import fc from "fast-check";
import { expect, test } from "vitest";
import { EventQueue } from "../../dist/kernel/event-queue.js";
import { Key } from "../../dist/kernel/key.js";

test("events come out by time, then kind, then insertion", () => {
  const event = fc.record({ time: fc.integer({ min: 0, max: 5 }), kind: fc.nat(3) });
  const property = fc.property(fc.array(event, { maxLength: 200, size: "max" }), (events) => {
    const queue = new EventQueue();
    for (const [subject, { time, kind }] of events.entries()) queue.schedule(time, kind, subject);
    const taken = [];
    while (queue.advance(4)) taken.push({ time: queue.now, kind: queue.kind, subject: queue.subject });
    const due = events.map((given, subject) => ({ ...given, subject })).filter(({ time }) => time <= 4);
    expect(taken).toEqual(due.sort((a, b) => a.time - b.time || a.kind - b.kind));
  });
  fc.assert(property, { seed: 1 });
});

test("an M/M/1 queue has the geometric length and the waiting time of theory", () => {
  const [LEAVES, ARRIVES] = [0, 1];
  const [load, horizon] = [0.6, 1e6];
  const key = Key.fromSeed(1, "queue");
  const exponential = (purpose, customer) => -Math.log(key.uniform(purpose, 0, customer));
  const queue = new EventQueue();
  const arrived = [];
  const timeAtLength = new Float64Array(100);
  let [served, stay, before] = [0, 0, 0];
  queue.schedule(0, ARRIVES, 0);
  while (queue.advance(horizon)) {
    const { now, kind, subject } = queue;
    timeAtLength[arrived.length - served] += now - before;
    before = now;
    if (kind === ARRIVES) {
      arrived.push(now);
      queue.schedule(now + exponential(0, subject) / load, ARRIVES, subject + 1);
    } else {
      stay += now - arrived[served++];
    }
    const starts = kind === ARRIVES ? arrived.length - served === 1 : arrived.length > served;
    if (starts) queue.schedule(now + exponential(1, served), LEAVES, served);
  }
  // The mean stay has a standard error of about 0.012 here.
  expect(Math.abs(stay / served - 1 / (1 - load))).toBeLessThan(0.05);
  for (const length of [0, 1, 2, 5]) expect(timeAtLength[length] / horizon).toBeCloseTo((1 - load) * load ** length, 2);
});
