import { z } from 'zod';

/** `safeParse` for what comes from outside. zod throws when it measures an object whose own `length` is no primitive. */
export function checkShape<S extends z.ZodType>(schema: S, value: unknown): z.ZodSafeParseResult<z.output<S>> {
  try {
    return schema.safeParse(value);
  } catch (error) {
    if (!(error instanceof TypeError && error.message.includes('primitive value'))) throw error;
    const message = 'an object stands where text or a list belongs';
    const refusal = new z.ZodRealError([{ code: 'custom', path: [], message }]);
    return { success: false, error: refusal as z.ZodError<z.output<S>> };
  }
}

/** Those of `values` that `shape` names and accepts. */
export function validFields(
  shape: Record<string, z.ZodType>,
  values: Record<string, unknown>,
): Record<string, unknown> {
  const valid = Object.entries(shape).filter(([name, schema]) => checkShape(schema, values[name]).success);
  return Object.fromEntries(valid.map(([name]) => [name, values[name]]));
}
