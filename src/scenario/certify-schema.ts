import { z } from "zod";

export const certify = z.strictObject({});
