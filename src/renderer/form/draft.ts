import { createStore, type StoreApi } from 'zustand';
import type { QuoteAnswer } from '../../shared/api/routes.ts';
import type { RouteKind } from '../../shared/token.ts';
import type { Choice } from '../routes/comparison.ts';
import type { Wishes } from './selection.ts';

export type Redirect = NonNullable<QuoteAnswer['redirect']>;

interface Draft {
  wishes: Wishes;
  /** The tab on which the wishes were meant exactly, so that the form says when it cannot meet them. */
  exactOn: RouteKind | null;
  amount: string;
  recipient: string | null;
  /** The route that the user chose, for this pair only, and the disclaimer that they agreed to with it. */
  chosen: { pair: string; route: Choice; agreed: Redirect | null } | null;
}

const EMPTY: Draft = { wishes: {}, exactOn: null, amount: '', recipient: null, chosen: null };

const drafts = new Map<string, StoreApi<Draft>>();

let first = EMPTY;

/** With what was typed before the network was known. */
export function beginFirstDraft(amount: string): void {
  first = { ...EMPTY, amount };
}

/** A draft outlasts a visit to another screen, and never crosses from one network to another. */
export function draftOf(network: string): StoreApi<Draft> {
  const draft = drafts.get(network) ?? createStore(() => (drafts.size === 0 ? first : EMPTY));
  drafts.set(network, draft);
  return draft;
}
