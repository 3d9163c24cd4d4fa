import type { Test } from "./test.js";

export const REGRESSION_TESTS: Test[] = [];
