import type { Command } from "commander";

export function addPrereg(_program: Command): void {}
