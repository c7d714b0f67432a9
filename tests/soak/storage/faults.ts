import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { chances } from '../../support/random.ts';

type Random = ReturnType<typeof chances>;

const PAGE = 4096;

/** The environment of a command that first loads this script of ours. */
export const preloading = (script: string) => ({
  NODE_OPTIONS: `${process.env.NODE_OPTIONS} --require ${JSON.stringify(join(import.meta.dirname, script))}`,
});

/** Runs a command that can write no file past this many blocks of 512 bytes. */
export const withRoomFor = (blocks: number) => ({
  wrapper: ['sh', '-c', `ulimit -f ${blocks} && exec "$@"`, 'sh'],
  env: preloading('no-signal.cjs'),
});

/** Root ignores modes, unless it gives that right up. Another user might not reach Node or the checkout. */
export const OBEYING_MODES =
  process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];

/** The disk as one running process sees it: while it is full, each write to a file fails. */
export function diskOf({ pid }: { pid?: number }) {
  const limit = (bytes: string) => void execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  return { fill: () => limit('0'), free: () => limit('unlimited') };
}

function noise(random: Random, length: number): Buffer {
  return Buffer.from(Array.from({ length }, () => random.between(0, 255)));
}

const overwritten = (bytes: Buffer, at: number, patch: Buffer) => (patch.copy(bytes, at), bytes);
const anyPage = (bytes: Buffer, random: Random) => random.between(1, bytes.length / PAGE - 1) * PAGE;

/** Where a seeded one of the stored records begins. */
function anyRecord(bytes: Buffer, random: Random): number {
  return random.oneOf([...bytes.toString('latin1').matchAll(/"journal":\{/g)]).index;
}

/** Each answers what is left of the file, or null for nothing. */
export const DAMAGES = {
  'a page of records zeroed': (bytes, random) =>
    overwritten(bytes, Math.floor(anyRecord(bytes, random) / PAGE) * PAGE, Buffer.alloc(PAGE)),
  'a record garbled': (bytes, random) => overwritten(bytes, anyRecord(bytes, random), noise(random, 48)),
  'the header overwritten': (bytes, random) => overwritten(bytes, 0, noise(random, 100)),
  emptied: () => Buffer.alloc(0),
  'cut short': (bytes, random) => bytes.subarray(0, random.between(PAGE, bytes.length - PAGE)),
  lost: () => null,
  'pages of noise': (bytes, random) => overwritten(bytes, anyPage(bytes, random), noise(random, 4 * PAGE)),
  'pages zeroed': (bytes, random) => overwritten(bytes, anyPage(bytes, random), Buffer.alloc(20 * PAGE)),
} satisfies Record<string, (bytes: Buffer, random: Random) => Buffer | null>;
export type DamageName = keyof typeof DAMAGES;

export function damage(file: string, name: DamageName, random: Random): Buffer | null {
  const left = DAMAGES[name](readFileSync(file), random);
  if (left) writeFileSync(file, left);
  else rmSync(file);
  return left;
}
