import { z } from 'zod';

const text = z.string().max(300);

const providerInfo = z.object({
  name: z.string(),
  title: z.string(),
  /** The profile gives it routes. The others are only followed. */
  hasRoutes: z.boolean(),
  /** Its routes are the profile's own operator's, or come through that operator. */
  isOperators: z.boolean(),
  /** It is the practice network's stand-in for a real service. */
  simulated: z.boolean(),
  /** Null if it takes no key. A stored key is never given out. */
  key: z.object({ isSet: z.boolean(), benefit: z.string() }).nullable(),
  /** Where quotes are rationed: ask only once the input has settled, or on request. `refillsAt` is when one returns. */
  budget: z.object({ left: z.number(), limit: z.number(), refillsAt: z.string().nullable() }).nullable(),
});
export type ProviderInfo = z.infer<typeof providerInfo>;

export const providerMethods = {
  'providers.list': { input: z.object({}), output: z.array(providerInfo) },
  /** Kept for this network only. An empty key removes it. */
  'providers.setKey': { input: z.object({ provider: text, key: z.string().max(4000) }), output: z.object({}) },
} as const;
