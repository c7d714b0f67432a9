import { create } from 'zustand';

/** A toast that is about no record. A later one replaces an earlier one of the same key. */
export interface Message {
  kind: 'message';
  key: string;
  tone: 'good' | 'bad';
  title: string;
  text: string;
  /** Where a click on it leads. */
  to: string;
  /** It stays until it is dismissed. */
  stays?: boolean;
}

export const useMessages = create<{ messages: Message[] }>(() => ({ messages: [] }));

export function dismissMessage(key: string): void {
  useMessages.setState(({ messages }) => ({ messages: messages.filter((message) => message.key !== key) }));
}

export function announce(message: Omit<Message, 'kind'>): void {
  dismissMessage(message.key);
  useMessages.setState(({ messages }) => ({ messages: [...messages, { ...message, kind: 'message' }] }));
}
