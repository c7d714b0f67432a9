import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { beginFirstDraft } from '../form/draft.ts';

const amountField = (root: HTMLElement) => root.querySelector<HTMLInputElement>('input[data-amount]');

/** Replaces the start screen in one step, so no key is lost. The amount keeps its text, its focus and its caret. */
export function takeOver(root: HTMLElement, app: ReactNode): void {
  const early = amountField(root);
  const focused = early === document.activeElement;
  const selection = early && ([early.selectionStart, early.selectionEnd, early.selectionDirection ?? 'none'] as const);
  beginFirstDraft(early?.value ?? '');
  flushSync(() => createRoot(root).render(app));
  if (!focused || !selection) return;
  const field = amountField(root);
  field?.focus();
  field?.setSelectionRange(...selection);
}
