import { localText } from './numbers.ts';

/** A source's problem, with the source's name in front unless the message has it. */
export function SaidBy({ source, message }: { source: string; message: string }) {
  return (
    <p>
      {!message.includes(source) && <span className="font-medium">{source}: </span>}
      {localText(message)}
    </p>
  );
}
