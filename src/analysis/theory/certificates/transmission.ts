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
      about: "T⁺: the share of unique sound claims that come through review",
      margin: margins.reviewed,
      effect: meanOfClaims((unit) => unit.observe(MEASURES).value("soundTransmission", { stage: "review" })),
    },
    {
      name: "aggregated",
      about: "τ: the share of them that the decision's record keeps",
      margin: margins.aggregated,
      effect: meanOfClaims((unit) => unit.observe(MEASURES).value("survival")),
    },
    {
      name: "result",
      about: "η: the loss that one member's claims save, against the same task with them masked",
      margin: margins.result,
      effect: meanOfClaims((unit) => unit.observe(MEASURES).value("efficacy")),
    },
    {
      name: "reviewed, matched",
      about: `T⁺, less ${margins.matched} of that share for the same claims held by all`,
      margin: 0,
      effect: meanOfClaims(
        (unit) =>
          unit.observe(MEASURES).value("soundTransmission", { stage: "review" }) -
          margins.matched * unit.observe(["transmission"], SHARED).value("sharedReviewed"),
      ),
    },
    {
      name: "aggregated, matched",
      about: `the share of them that reach the comparator, less ${margins.matched} of that for the same claims held by all`,
      margin: 0,
      effect: meanOfClaims(
        (unit) =>
          unit.observe(MEASURES).value("uniqueRead") -
          margins.matched * unit.observe(["transmission"], SHARED).value("sharedRead"),
      ),
    },
    {
      name: "result, matched",
      about: "the loss from blanking a member's pack, less that from blanking a pack that all hold",
      margin: margins.result,
      effect: meanOfClaims(maskingOverCopies),
    },
  ],
);
