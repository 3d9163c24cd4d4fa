import type { Command } from "commander";

export function addThreshold(_program: Command): void {}
