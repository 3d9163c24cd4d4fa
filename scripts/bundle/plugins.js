/** Leaves InputError out of a bundle, which then asks for it as `path`. */
export const sharedInputError = (path) => ({
  name: "shared InputError",
  setup(bundler) {
    bundler.onResolve({ filter: /\/input-error\.js$/ }, () => ({ path, external: true }));
  },
});

/** What the command imports only once it has a job to do stays out. */
export const staticImportsOnly = {
  name: "static imports only",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, kind }) =>
      kind === "dynamic-import" ? { path, external: true } : null,
    );
  },
};

/** commander and seedrandom require these for features that are not used here, at 5 ms each. */
export const lateBuiltins = {
  name: "late built-ins",
  setup(bundler) {
    bundler.onResolve({ filter: /^(node:child_process|crypto)$/, namespace: "file" }, ({ path, kind }) =>
      kind === "require-call" ? { path, namespace: "late" } : null,
    );
    bundler.onLoad({ filter: /./, namespace: "late" }, ({ path }) => ({
      contents: `module.exports = new Proxy({}, { get: (_, key) => require("${path}")[key] });`,
    }));
  },
};
