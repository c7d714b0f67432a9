import { CausewayError } from '../errors.ts';
import { fromDecimal, MAX_AMOUNT_LENGTH } from './units.ts';

const MAX_UINT256 = 2n ** 256n - 1n;

const DIGIT = /\p{Nd}/u;
const SPACE_GROUP = /[ \u00a0\u2007\u2009\u202f]/g;
const APOSTROPHE_GROUP = /[\u2019\u02bc\u066c]/g;

/** Unicode keeps each script's digits in runs of ten, from zero. */
function asciiDigit(digit: string): string {
  const point = digit.codePointAt(0) ?? 0;
  let start = point;
  while (DIGIT.test(String.fromCodePoint(start - 1))) start -= 1;
  return String((point - start) % 10);
}

function toAscii(text: string): string {
  return text
    .replace(/[\u200e\u200f\u061c]/g, '')
    .trim()
    .replace(/\p{Nd}/gu, asciiDigit)
    .replace(/[\u066b\uff0e]/g, '.')
    .replace(/\uff0c/g, ',')
    .replace(SPACE_GROUP, ' ')
    .replace(APOSTROPHE_GROUP, "'");
}

/** The digits of a whole part, if its grouping is one that people write: thousands, or India's lakhs. */
function ungroup(whole: string): string | null {
  const grouped = /^[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*$/.test(whole) || /^[1-9]\d?(,\d{2})+,\d{3}$/.test(whole);
  return /^\d*$/.test(whole) || grouped ? whole.replace(/\D/g, '') : null;
}

/** Every plain decimal that the text could mean. */
function readings(text: string): string[] {
  const found: string[] = [];
  const [, whole = '', mark = '', fraction = ''] = /^(.*)([.,])(\d*)$/.exec(text) ?? [];
  const wholeDigits = mark && !whole.includes(mark) ? ungroup(whole) : null;
  if (wholeDigits !== null && (wholeDigits || fraction)) found.push(`${wholeDigits || '0'}.${fraction}`);
  // A lone dot is always a decimal point.
  const allDigits = mark === '.' && found.length > 0 ? null : ungroup(text);
  if (allDigits) found.unshift(allDigits);
  return found;
}

function notValid(reason: string): CausewayError {
  return new CausewayError('inputNotValid', `The amount is not valid: ${reason}.`);
}

function whyUnreadable(text: string): string {
  if (text === '') return 'it is empty';
  if (/^[-+\u2212]/.test(text)) return 'it cannot have a sign';
  if (/^0x/i.test(text)) return 'it is hexadecimal; write it in decimal digits';
  if (/^[\d.,]+e[-+]?\d+$/i.test(text)) return 'it has an exponent; write all its digits';
  if (/[^\d.,' ]/.test(text)) return 'only digits and separators are allowed';
  return 'its separators do not make a number';
}

/** Base units from an amount as a person typed it. It never rounds, and never guesses between two meanings. */
export function readAmount(typed: string, token: { symbol: string; decimals: number }): bigint {
  if (typed.length > MAX_AMOUNT_LENGTH) throw notValid(`it is longer than ${MAX_AMOUNT_LENGTH} characters`);
  const text = toAscii(typed);
  const [reading, other] = readings(text);
  if (reading === undefined) throw notValid(whyUnreadable(text));
  if (other !== undefined) {
    const short = other.replace(/\.?0+$/, '');
    throw new CausewayError('ambiguousAmount', `${text} could mean ${reading} or ${short}. Write the one you mean.`, {
      details: { readings: [reading, short] },
    });
  }
  const amount = fromDecimal(reading, token.decimals);
  if (amount !== fromDecimal(reading, token.decimals, 'up')) {
    throw notValid(`${token.symbol} has only ${token.decimals} decimals`);
  }
  if (amount > MAX_UINT256) throw notValid('it is larger than any token can hold');
  return amount;
}
