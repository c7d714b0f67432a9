import type { HttpAnswer } from './http.ts';

/** Shorter parts of a path are names, such as a network's. */
const SHORTEST_PATH_KEY = 20;
const SHORTEST_KEY = 8;

/** Nodes quote a key that they refuse, and their words go into messages and the log. */
export function withoutKeysOf(endpoint: string, answer: HttpAnswer): HttpAnswer {
  const url = answer.status >= 400 || answer.text.includes('"error"') ? URL.parse(endpoint) : null;
  if (!url) return answer;
  const keys = [
    ...url.pathname.split('/').filter(({ length }) => length >= SHORTEST_PATH_KEY),
    ...[url.password, ...url.searchParams.values()].filter(({ length }) => length >= SHORTEST_KEY),
  ];
  return { ...answer, text: keys.reduce((text, key) => text.replaceAll(key, '…'), answer.text) };
}
