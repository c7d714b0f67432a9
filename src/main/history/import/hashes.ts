import type { Chain } from '../../../shared/chains/chain.ts';
import { CausewayError } from '../../../shared/errors.ts';
import { looksSecret } from '../../../shared/secrets.ts';
import type { Chains } from '../../families/chains.ts';
import { itemsOf, readItem } from '../../tracking/add-hashes.ts';
import { isFiller, type Reader, type Reading } from './reading.ts';

const SECRET = 'It looks like a secret key or a seed phrase, and was not stored. Keep this file to yourself.';

/** Gives hashes and links their chain. */
export class Hashes {
  readonly chosen: Chain | undefined;
  readonly #chains: Chains;
  #hasFoundAny = false;

  constructor(chains: Chains, chosen: Chain | undefined) {
    this.#chains = chains;
    this.chosen = chosen;
  }

  isIn(text: string): boolean {
    return itemsOf(text).some((item) => 'hash' in readItem(this.#chains, item, undefined));
  }

  read(line: number, item: string, time: number | null): Reading {
    const found = readItem(this.#chains, item, this.chosen);
    if ('reason' in found) return { line, reason: looksSecret(item) ? SECRET : found.reason };
    if (found.chain !== null) {
      this.#hasFoundAny = true;
      return { line, located: found, time };
    }
    if (this.#hasFoundAny) return { line, reason: 'It does not say which chain the hash is of.', needsChain: true };
    throw new CausewayError('selectChainId', 'The file does not say which chain its transactions are of.');
  }
}

export function listReader(hashes: Hashes): Reader {
  return {
    format: 'list',
    *read({ line, text }) {
      if (isFiller(text)) return;
      // Bullets and numbering, and a remark at the end.
      const bare = text.replace(/^\s*(?:[-*•]|\d{1,7}[.)])\s/, '').replace(/\s#.*/, '');
      const readings = itemsOf(bare).map((item) => hashes.read(line, item, null));
      const good = readings.filter((reading) => !('reason' in reading));
      const bad = readings.find((reading) => 'reason' in reading);
      yield* good;
      if (!bad) return;
      // A seed phrase shows only in the whole line.
      const reason = !bad.needsChain && looksSecret(text) ? SECRET : bad.reason;
      yield { ...bad, reason: good.length > 0 ? `Part of the line was left out. ${reason}` : reason };
    },
    end: () => [],
  };
}
