// Runs before the build of `npm ci`, `npm pack` and an install from git.
import { rmSync } from "node:fs";

// npm hands --global to the install in its temporary clone. That one brings no compiler, and puts a link to the clone
// where the outer one is still unpacking, so building regardless would leave a broken command.
if (process.env.npm_config_global === "true" && process.env._PACOTE_NO_PREPARE_) {
  console.error(
    'npm cannot install this globally from a git URL. Use: npm install --global "./$(npm pack --silent URL)"',
  );
  process.exit(1);
}

// tsc leaves the output of deleted sources, which would be packed.
rmSync("dist", { recursive: true, force: true });
