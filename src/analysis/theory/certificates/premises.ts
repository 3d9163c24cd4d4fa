import { certificate, meanOf } from "./certificate.js";

export const chance = certificate("chance", "the members do better than chance", ({ margins }) => [
  {
    name: "lead",
    about: "the members' accuracy, less chance",
    margin: margins.chance,
    effect: meanOf((unit) => {
      const seen = unit.observe(["accuracy"]);
      return seen.value("memberAccuracy") - (seen.layout.guess ?? 1 / seen.layout.options);
    }),
  },
]);

export const decorrelation = certificate(
  "decorrelation",
  "the members err apart, given difficulty and domain",
  ({ margins }) => [
    {
      name: "diversity",
      about: "D_R, with its bias removed",
      margin: margins.decorrelation,
      effect: meanOf((unit) => unit.observe(["errors"]).reported("residualDiversity")),
    },
  ],
);

export const relevance = certificate("relevance", "the members' own evidence tells of the truth", ({ margins }) => [
  {
    name: "information",
    about: "the members' mean U_i, in bits",
    margin: margins.information,
    effect: meanOf((unit) => unit.observe(["evidence"]).value("evidenceGain")),
  },
]);
