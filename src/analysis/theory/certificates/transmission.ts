import type { Unit } from "../observations.js";
import { certificate, meanOfClaims, SHARED } from "./certificate.js";

const MEASURES = ["transmission", "fidelity"];

/** Masking a pack of copies takes as much content away, and nothing unique. */
function maskingOverCopies(unit: Unit): number {
  return unit.observe(["evidence"]).value("maskingEffect") - unit.observe(["evidence"], SHARED).value("maskingEffect");
}

export const transmission = certificate(
  "transmission",
  "against the same content held by all, unique claims are reviewed, aggregated, and change the result",
  ({ margins }) => [
    {
      name: "reviewed",
      title: "share reviewed",
      about: "the share of unique sound claims that come through review",
      margin: margins.reviewed,
      effect: meanOfClaims((unit) => unit.observe(MEASURES).value("soundTransmission", { stage: "review" })),
    },
    {
      name: "aggregated",
      title: "share kept",
      about: "the share of unique sound claims that the decision's record keeps",
      margin: margins.aggregated,
      effect: meanOfClaims((unit) => unit.observe(MEASURES).value("survival")),
    },
    {
      name: "result",
      title: "effect on the result",
      about: "the loss that one member's claims save, against the same task with them hidden",
      margin: margins.result,
      effect: meanOfClaims((unit) => unit.observe(MEASURES).value("efficacy")),
    },
    {
      name: "reviewed, matched",
      title: "share reviewed, against shared claims",
      about: `the share that come through review, less ${margins.matched} times that share for the same claims held by all`,
      margin: 0,
      effect: meanOfClaims(
        (unit) =>
          unit.observe(MEASURES).value("soundTransmission", { stage: "review" }) -
          margins.matched * unit.observe(["transmission"], SHARED).value("sharedReviewed"),
      ),
    },
    {
      name: "aggregated, matched",
      title: "share heard, against shared claims",
      about: `the share that reach the decision, less ${margins.matched} times that share for the same claims held by all`,
      margin: 0,
      effect: meanOfClaims(
        (unit) =>
          unit.observe(MEASURES).value("uniqueRead") -
          margins.matched * unit.observe(["transmission"], SHARED).value("sharedRead"),
      ),
    },
    {
      name: "result, matched",
      title: "effect on the result, against shared claims",
      about: "the loss from hiding a member's evidence, less that from hiding evidence that all hold",
      margin: margins.result,
      effect: meanOfClaims(maskingOverCopies),
    },
  ],
);
