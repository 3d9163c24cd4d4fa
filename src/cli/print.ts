import { fstatSync, writeFileSync } from "node:fs";

/** Node's stream passes over a short write to a file, so a full disk would cut the output off unnoticed. */
export function print(text: string): void {
  if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, `${text}\n`);
  else process.stdout.write(`${text}\n`);
}
