import type { AnyExtension } from "../kernel/registry.js";

export const DETECTORS: AnyExtension[] = [];
