import { z } from "zod";

// The page's policy forbids compiling text. Zod must know before any schema is made, so this is imported first.
z.config({ jitless: true });
