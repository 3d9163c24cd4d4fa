#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError, OptionError } from "../kernel/input-error.js";
import { printable } from "../report/text.js";
import { hideQueueUrls } from "../runner/queue-address.js";
import { createProgram } from "./program.js";

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`error: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      const message = error instanceof Error ? error.message : String(error);
      console.error(`error: ${printable(hideQueueUrls(error instanceof OptionError ? error.withFlags : message))}`);
      process.exitCode = error instanceof InputError ? 2 : 1;
    }
  });
