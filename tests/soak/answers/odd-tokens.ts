import { encodeAbiParameters, toHex } from 'viem';
import { vi } from 'vitest';
import { tokens } from '../../../src/main/hosts/cli/commands/tokens.ts';
import { Context } from '../../../src/main/hosts/cli/context.ts';
import { describeReview, transferDetails, transferTable } from '../../../src/main/hosts/cli/describe.ts';
import { Output } from '../../../src/main/hosts/cli/output.ts';
import type { ExportFormat } from '../../../src/shared/api/export.ts';
import type { Review } from '../../../src/shared/api/routes.ts';
import type { Transfer } from '../../../src/shared/transfer/transfer.ts';
import { ALDER } from '../../support/rig.ts';
import type { Replay } from './replay.ts';
import type { Spoil } from './spoils.ts';
import { type Question, textOf } from './tape.ts';

export interface Claims {
  symbol?: string;
  decimals?: number;
}

const [SYMBOL_CALL, DECIMALS_CALL] = ['0x95d89b41', '0x313ce567'];

function inLists({ symbol, decimals }: Claims): Spoil {
  const claimed = { ...(symbol && { symbol, name: symbol }), ...(decimals !== undefined && { decimals }) };
  const renamed = (_: string, row: { symbol?: string } | null) =>
    row?.symbol === 'USDT' ? { ...row, ...claimed } : row;
  return { edit: (text) => JSON.stringify(JSON.parse(text), renamed) };
}

const returning = (result: string): Spoil => ({ edit: (text) => JSON.stringify({ ...JSON.parse(text), result }) });

/** Has every list, and the contracts at `addresses`, say something else of USDT. */
export function disguise(addresses: string[], listed: Claims, { symbol, decimals }: Claims) {
  return ({ kind, request }: Question): Spoil | undefined => {
    if (/tokenlist|\/tokens$/.test(kind)) return inLists(listed);
    if (!addresses.some((address) => textOf(request).toLowerCase().includes(`"to":"${address}"`))) return undefined;
    if (symbol !== undefined && kind.endsWith(SYMBOL_CALL))
      return returning(encodeAbiParameters([{ type: 'string' }], [symbol]));
    if (decimals !== undefined && kind.endsWith(DECIMALS_CALL))
      return returning(toHex(BigInt.asUintN(256, BigInt(decimals)), { size: 32 }));
    return undefined;
  };
}

/** What the command line prints for people. */
export async function printed({ call }: Replay, review: Review, transfers: Transfer[]): Promise<string> {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    const output = new Output(false);
    const context = new Context(output, new AbortController().signal);
    await tokens(Object.assign(context, { connect: async () => ({ call }) }), { chain: ALDER });
    output.print([review], () => describeReview(review, (id) => id));
    output.print(transfers, () => [...transferTable(transfers), ...transfers.flatMap(transferDetails)]);
    return write.mock.calls.map(([text]) => text).join('');
  } finally {
    write.mockRestore();
  }
}

export async function exported({ call }: Replay, format: ExportFormat): Promise<string> {
  const { id } = await call('export.start', { format });
  let whole = '';
  for (;;) {
    const { text, done } = await call('export.next', { id });
    whole += text;
    if (done) return whole;
  }
}
