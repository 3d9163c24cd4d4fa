import { z } from "zod";

export const copies = z.strictObject({});
