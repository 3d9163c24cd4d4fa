import { certificate, meanOf } from "./certificate.js";

export const chance = certificate("chance", "the members do better than chance", ({ margins }) => [
  {
    name: "lead",
    title: "lead over chance",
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
      title: "diversity of errors",
      about: "how far the members' errors are from moving together, with the estimate's bias removed",
      margin: margins.decorrelation,
      effect: meanOf((unit) => unit.observe(["errors"]).reported("residualDiversity")),
    },
  ],
);

export const relevance = certificate("relevance", "the members' own evidence tells of the truth", ({ margins }) => [
  {
    name: "information",
    title: "information in own evidence",
    about: "what a member's evidence tells of the truth beyond the others', in bits, on average",
    margin: margins.information,
    effect: meanOf((unit) => unit.observe(["evidence"]).value("evidenceGain")),
  },
]);
