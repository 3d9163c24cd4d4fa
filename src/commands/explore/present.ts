import type { Document } from "../../report/document.js";
import type { ExploreResult } from "./explore.js";

export function present({ page, bytes }: ExploreResult): Document {
  return { content: [`Wrote ${page} (${(bytes / 1e6).toFixed(1)} MB). Open it in a browser: it needs no network.`] };
}
