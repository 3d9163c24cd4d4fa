import type { Command } from "commander";

export function addCertify(_program: Command): void {}
