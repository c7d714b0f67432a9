import type { z } from 'zod';
import { contact } from '../../../shared/api/safety.ts';
import { checkShape } from '../../../shared/shape.ts';
import { addressKey, token, tokenKey } from '../../../shared/token.ts';
import { storedDraft } from '../../pools/draft-store.ts';
import type { UserData } from '../../store/user-data.ts';
import { watchedAccount } from '../../wallets/watched.ts';

function list<Item>(keys: RegExp, item: z.ZodType<Item>, idOf: (item: Item) => string) {
  return {
    keys,
    merge(userData: UserData, key: string, given: unknown[]): { added: number; invalid: number } {
      const stored = item.array().parse(userData.get(key) ?? []);
      const valid = given.flatMap((one) => checkShape(item, one).data ?? []);
      const all = new Map(stored.map((one) => [idOf(one), one]));
      const before = all.size;
      for (const one of valid) if (!all.has(idOf(one))) all.set(idOf(one), one);
      if (all.size > before) userData.set(key, [...all.values()]);
      return { added: all.size - before, invalid: given.length - valid.length };
    },
  };
}

/** Only what is named here leaves the database: providers' keys and wallet connections are secrets. */
const LISTS = [
  list(/^contacts$/, contact, ({ address }) => addressKey(address)),
  list(/^wallets\.watched$/, watchedAccount, ({ address }) => addressKey(address)),
  list(/^tokens\/imported\/\w+$/, token, tokenKey),
  list(/^pools\/drafts\/\w+$/, storedDraft, ({ id }) => id),
];

export const listNamed = (key: string) => LISTS.find(({ keys }) => keys.test(key));
