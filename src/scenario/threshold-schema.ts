import { z } from "zod";

export const threshold = z.strictObject({});
