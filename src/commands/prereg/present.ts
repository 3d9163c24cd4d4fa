import type { Document, Plain, Stored } from "../../report/document.js";
import type { Labels } from "../../report/labels.js";
import { present as presentPower } from "../power/present.js";
import type { Preregistration } from "./prereg.js";

/** The terminal gets the Markdown alone, so that it can be saved. A page opens with what `power` shows. */
export function present(result: Plain<Preregistration>, labels: Labels, stored?: Stored): Document {
  const markdown = result.markdown && { code: result.markdown, language: "markdown" };
  if (!stored) return { content: markdown };
  const sizing = presentPower(result, labels, stored);
  const file = markdown && { ...markdown, file: "prereg.md" };
  const about = "The design, the analysis and the sample size, written out as Markdown for a registry's form.";
  return { ...sizing, content: [file && { heading: "The preregistration", content: [about, file] }, sizing.content] };
}
