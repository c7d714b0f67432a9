import * as fc from 'fast-check';
import { expect } from 'vitest';
import type { AddressCheck } from '../../../src/main/families/family.ts';
import { FAMILY_REGISTRY } from '../../../src/main/families/registry.ts';
import { checkTypedAddress } from '../../../src/main/families/typed-address.ts';
import { CATALOGUE } from '../../../src/shared/chains/catalogue.ts';
import type { FamilyName } from '../../../src/shared/chains/chain.ts';
import { bytesEdit, mutated, some, textEdit } from './mutations.ts';
import { fuzz, refusal } from './run.ts';
import { SPELLINGS } from './spellings.ts';

/** What is accepted comes back in its usual spelling, which is printable and is accepted as it is. */
function usualSpelling(check: (text: string) => AddressCheck, text: string): string | null {
  const checked = check(text);
  if (!checked.valid) {
    refusal(checked.reason);
    return null;
  }
  expect(checked.address).toMatch(/^[ -~]{1,1000}$/);
  expect(check(checked.address)).toEqual(checked);
  return checked.address;
}

/** A family's checks of addresses, tokens, hashes and memos. `asksMaker` loads the maker's SDK as a judge. */
export async function spellings(name: FamilyName, runs: number, asksMaker: boolean) {
  const { addresses, tokens = addresses, hash, reseal, judge, takesMemo, chain: id } = SPELLINGS[name];
  const [family, chain] = [FAMILY_REGISTRY[name], CATALOGUE.get(id)];
  if (!chain) throw new Error(`There is no chain ${id}`);
  const isValid = asksMaker ? await judge?.() : undefined;
  expect(addresses.filter((address) => !family.checkAddress(address, chain).valid)).toEqual([]);
  const near = (samples: string[], canReseal: boolean) => {
    if (!reseal || !canReseal) return mutated(samples, textEdit);
    const resealed = fc
      .tuple(fc.constantFrom(...samples), some(bytesEdit))
      .map(([sample, edit]) => reseal(sample, edit));
    return fc.oneof(
      mutated(samples, textEdit),
      resealed.filter((text) => !samples.includes(text)),
    );
  };

  await fuzz(`addresses: ${name}`, near(addresses, true), { runs }, (typed) => {
    const address = usualSpelling((text) => checkTypedAddress(family, chain, text), typed);
    if (address === null) return 'refused';
    if (isValid) expect(isValid(address), `the maker's word on ${address}`).toBeTruthy();
    // Only an X-address is written anew. All else is what was typed, but for spaces and capitals.
    if (!/^\s*X/.test(typed)) expect(address.toLowerCase()).toBe(typed.replace(/\s/g, '').toLowerCase());
    expect(family.isVoid(address)).toBeTypeOf('boolean');
    return 'accepted';
  });

  if (tokens.length > 0) {
    await fuzz(`tokens: ${name}`, near(tokens, tokens === addresses), { runs }, (typed) =>
      usualSpelling((text) => family.checkToken(text, chain), typed) === null ? 'refused' : 'accepted',
    );
  }

  await fuzz(`hashes: ${name}`, mutated([hash], textEdit), { runs }, (typed) => {
    const checked = family.checkHash(typed);
    if (checked === null) return 'refused';
    expect(checked).toMatch(/^((0x)?[0-9a-f]{64}|[0-9A-F]{64}|[1-9A-HJ-NP-Za-km-z]{32,88})$/);
    expect(typed.toLowerCase()).toContain(checked.toLowerCase());
    expect(family.checkHash(checked)).toBe(checked);
    return 'accepted';
  });

  if (!takesMemo) {
    refusal(family.memoProblem('4711', chain) ?? '');
    return;
  }
  await fuzz(
    `memos: ${name}`,
    mutated(['4711', '4294967295', 'Miete für März, 家賃 🏠', 'm'.repeat(78)], textEdit),
    { runs },
    (memo) => {
      const problem = family.memoProblem(memo, chain);
      if (problem !== null) return refusal(problem);
      expect(takesMemo(memo)).toBe(true);
      return 'accepted';
    },
  );
}
