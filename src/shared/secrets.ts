const BASE58 = '[1-9A-HJ-NP-Za-km-z]';

const SECRET_FORMS = [
  // Bitcoin's and Litecoin's wallet import format, and extended keys.
  `[569KLTc]${BASE58}{50,51}`,
  `(?:[a-zA-Z]prv|Ltpv)${BASE58}{100,}`,
  // Stellar's and XRP's seeds. A name on NEAR has no capitals.
  'S[A-Z2-7]{55}',
  `s(?=.*[A-Z])${BASE58}{28,30}`,
  // Solana's and NEAR's 64 bytes.
  `(?:ed25519:|secp256k1:)?${BASE58}{86,88}`,
  '\\[\\d{1,3}(?:,\\d{1,3}){31,}\\]',
  '(?:0x)?[0-9a-fA-F]{128}',
  // Keys that say what they are: Aptos, IOTA, Cardano. A prefix of bech32 has at most 83 characters.
  '\\w+-priv-0x[0-9a-fA-F]+',
  '[a-z0-9_]{0,83}(?:privkey|_x?sk|_esk|xprv)1[a-z0-9]{50,}',
].map((form) => new RegExp(`^${form}$`));

const SHORTEST_PHRASE = 12;

/** A secret key or a seed phrase, of any family. It is to be refused, and never stored, logged or shown again. */
export function looksSecret(text: string): boolean {
  const squeezed = text.replace(/[\s"']/g, '');
  const words = text.split(/[\s,;.\d"']+/).filter(Boolean);
  const isPhrase =
    text.trim().split(/[\s,;]+/).length >= SHORTEST_PHRASE && words.every((word) => /^[\p{L}\p{M}]{1,12}$/u.test(word));
  const isSecretNumbers = /^(\d{6}\D+){7}\d{6}$/.test(text.trim());
  return (
    (isPhrase && words.length >= SHORTEST_PHRASE) || isSecretNumbers || SECRET_FORMS.some((form) => form.test(squeezed))
  );
}

/** 32 bytes in hex: a private key, unless its chain takes it as an address. */
export function mayBeKey(text: string): boolean {
  return /^(0x)?[0-9a-f]{64}$/i.test(text.replace(/[\s"']/g, ''));
}
