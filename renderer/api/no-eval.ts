import { z } from 'zod';

// The content security policy forbids eval. This must run before any schema is made.
z.config({ jitless: true });
